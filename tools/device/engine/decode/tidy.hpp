/// @file
/// Most `-G` code is moves and steps of address arithmetic, and every value has a register of its
/// own. Tidying it once changes no access, barrier, call or branch that a check is told of.
#pragma once

#include <functional>

#include "engine/instruction.hpp"

namespace sim {

/// @param constant gives the slot of a constant of this function's
void tidy(Function& function, bool is_kernel, const std::function<Slot(std::uint64_t)>& constant);

}  // namespace sim
