/// @file
/// Carries out `cp.async.bulk` and `cp.reduce.async.bulk`, with or without a tensor map.
#pragma once

#include "engine/grid.hpp"

namespace sim::bulk {

/// The sources of such an instruction. Its `mode` is the number of coordinates, and its `access`
/// what it does to global memory.
/// A copy to another block's shared memory is a load whose `space` is shared.
enum Operand : std::uint8_t {
  shared_address,
  global_address_or_map,
  size,
  barrier,
  multicast_mask
};

/// Its entries in `Function::pieces`, from `target` on.
enum Piece : std::uint8_t {
  coordinates,  ///< Only holds them, as its sources.
  delivery,     ///< Counts a load's bytes at its barrier.
  /// The accesses to global memory: one for each power of two up to 128 bytes. A reduction has one
  /// atomic, or with a map, one for each `TensorType`. The first source is the address.
  first_access
};
constexpr unsigned widest_access = sizeof(LaneWords);

void start_copies(Warp& warp, const Instruction& instruction, Lanes lanes);
/// The handlers of those accesses. All their bytes are in the low words of one register.
void load_piece(Warp& warp, const Instruction& instruction, Lanes lanes);
void store_piece(Warp& warp, const Instruction& instruction, Lanes lanes);

}  // namespace sim::bulk
