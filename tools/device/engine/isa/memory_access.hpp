/// @file
/// The handlers that move data to and from memory.
#pragma once

#include "engine/grid.hpp"

namespace sim {

/// For elements of `type`.
Handler load_handler(Type type);
Handler store_handler(Type type);
void run_atomic(Warp& warp, const Instruction& instruction, Lanes lanes);
/// A load from a fixed offset among the kernel's parameters.
void load_parameter(Warp& warp, const Instruction& instruction, Lanes lanes);

}  // namespace sim
