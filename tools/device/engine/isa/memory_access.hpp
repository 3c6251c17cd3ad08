/// @file
/// The handlers that move data to and from memory.
#pragma once

#include "engine/grid.hpp"

namespace sim {

/// For elements of `type`.
/// @param may_widen whether a load's registers may be wider than 32 bits
Handler load_handler(Type type, bool may_widen = false);
Handler store_handler(Type type);
Handler atomic_handler(AtomicOperation operation, Type type);
/// An atomic on each element of a vector of floats, in global memory.
void update_vector(Warp& warp, const Instruction& instruction, Lanes lanes);
/// A load from a fixed offset among the kernel's parameters.
void load_parameter(Warp& warp, const Instruction& instruction, Lanes lanes);

}  // namespace sim
