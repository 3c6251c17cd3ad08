/// @file
/// What each kind of machine instruction uses.
#pragma once

#include "timing/machine_code.hpp"

namespace sim::timing {

/// Fills in all that follows from `opcode`.
void classify(MachineInstruction& instruction);

}  // namespace sim::timing
