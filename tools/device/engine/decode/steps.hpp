/// @file
/// Finds what the inner loop can do without the scheduler.
#pragma once

#include "engine/instruction.hpp"

namespace sim {

/// Sets `steps`, `skips_plain_code` and `source_registers`. The instructions need their ranks.
/// @param tracks_unset whether a load can bring an unset value, which the scheduler must then
/// follow
void assign_steps(Function& function, bool tracks_unset);

}  // namespace sim
