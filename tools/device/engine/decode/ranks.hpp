/// @file
/// Orders a function's instructions so that lanes which run lowest rank first meet again.
#pragma once

#include "engine/instruction.hpp"

namespace sim {

/// Sets `rank`, `ends_basic_block` and `is_in_loop`. Both arms of a branch rank before the place
/// where they join, and all of a loop ranks before its exits, however the compiler laid the code
/// out.
void assign_ranks(Function& function);

}  // namespace sim
