/// @file
/// Finds where the lanes of a memory instruction point, and keeps them inside their arrays.
#pragma once

#include <span>

#include "engine/grid.hpp"

namespace sim {

/// Where each lane's bytes are. Lanes outside `valid` were refused, and observers were told.
struct Placement {
  struct Part {
    Region* region;
    Lanes lanes;
  };

  std::array<Part, warp_size> parts;
  unsigned part_count = 0;
  Lanes valid = 0;
  LaneValues offsets;
};

/// Places an access and tells the observers of it. The address is the first source plus `offset`.
/// @throws KernelStop where a GPU would fault too
void place_access(Warp& warp, const Instruction& instruction, Lanes lanes, Placement& placement);

/// The bytes from a generic address to the end of its array, as one lane sees them. Empty if it
/// points to none. For the arguments of `printf` and the like, of which no observer is told.
std::span<const std::uint8_t> bytes_from(Warp& warp, unsigned lane, std::uint64_t address);

}  // namespace sim
