/// @file
/// All `extern __shared__` arrays have one address, so only the code tells which an access meant.
#pragma once

#include "engine/instruction.hpp"
#include "ptx/module.hpp"

namespace sim {

/// A value for `Instruction::dynamic_name`, or 0 if the statement names no such array.
std::uint16_t dynamic_name_in(const ptx::Statement& statement, const ptx::Module& module);
/// Passes each name on to the accesses whose addresses are certain to come from it.
void follow_dynamic_names(Function& function);

}  // namespace sim
