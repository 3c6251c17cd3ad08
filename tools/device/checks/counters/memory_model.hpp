/// @file
/// What one request costs, as Nsight Compute counts it.
#pragma once

#include "engine/lanes.hpp"

namespace sim {

struct GlobalCost {
  unsigned sectors = 0;
  unsigned bytes = 0;  ///< Counted once each, however many lanes ask.
};

struct SharedCost {
  unsigned wavefronts = 0;
  unsigned conflicts = 0;
};

/// Each lane in `lanes` accesses `size` aligned bytes at its offset.
GlobalCost global_cost(const LaneValues& offsets, Lanes lanes, unsigned size);
SharedCost shared_cost(const LaneValues& offsets, Lanes lanes, unsigned size);

constexpr unsigned sector_bytes = 32;
constexpr unsigned bank_bytes = 4;

}  // namespace sim
