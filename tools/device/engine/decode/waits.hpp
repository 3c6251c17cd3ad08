/// @file
/// Tells a read that waits for a flag from one that fetches data. Both are `volatile` or atomic.
#pragma once

#include "engine/instruction.hpp"

namespace sim {

/// Sets `Instruction::is_awaited`, and in doubt does set it. Values must not share registers yet.
void mark_awaited(Function& function);

}  // namespace sim
