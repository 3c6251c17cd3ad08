// The counts that stand in for speed in this chapter, and the lengths that its vectors share.
#pragma once

#include <vector>

#include "harness/api/width_budgets.hpp"
#include "harness/cases.hpp"

namespace speed {

using namespace harness;
using sim::Counters;

/// Every remainder of a quad, and both sides of the tiles that wide loads lead to.
inline Shapes quad_lengths() {
  return short_lengths() + Shapes{length(3, "less than a quad"),
                                  length(4, "one quad"),
                                  length(5, "one past a quad"),
                                  length(1026),
                                  length(4095),
                                  length(4096),
                                  length(4097),
                                  length(8192),
                                  length(8195),
                                  length(16'385),
                                  length(65'538)};
}

/// More threads than one block can have, which `parallel_work()` would let through.
inline std::vector<Budget> work_for_many_blocks() {
  return {own_kernels(), spread_over_threads(2048)};
}

}  // namespace speed
