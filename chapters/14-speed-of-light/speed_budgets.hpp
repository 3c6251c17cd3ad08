// The counts that stand in for speed in this chapter, and the lengths that its vectors share.
#pragma once

#include <vector>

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

/// A warp moves 128 bytes with a word for each lane, and 256 with two.
constexpr double wide_request_bytes = 192;

inline Budget wide_loads(double bytes = wide_request_bytes) {
  return at_least(bytes, {.title = "narrow loads",
                          .unit = "bytes for each load instruction of a warp",
                          .advice = "Let each thread load 16 bytes at once, through a pointer to "
                                    "float4, int4 or uint4.",
                          .count = &Counters::global_load_bytes,
                          .per = &Counters::global_load_requests});
}

inline Budget wide_stores() {
  return at_least(wide_request_bytes,
                  {.title = "narrow stores",
                   .unit = "bytes for each store instruction of a warp",
                   .advice = "Build a whole float4 in a variable, and store it with one "
                             "assignment.",
                   .count = &Counters::global_store_bytes,
                   .per = &Counters::global_store_requests});
}

}  // namespace speed
