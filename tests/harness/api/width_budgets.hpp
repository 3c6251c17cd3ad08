/// @file
/// Budgets on how much one instruction moves.
#pragma once

#include "harness/api/measurement.hpp"

namespace harness {

/// A warp moves 128 bytes with a word for each lane, and 256 with two.
constexpr double wide_request_bytes = 192;

inline Budget wide_loads(double bytes = wide_request_bytes) {
  return at_least(bytes, {.title = "narrow loads",
                          .unit = "bytes for each load instruction of a warp",
                          .advice = "Let each thread load 16 bytes at once, through a pointer to "
                                    "a type of that size and alignment, such as float4.",
                          .count = &sim::Counters::global_load_bytes,
                          .per = &sim::Counters::global_load_requests});
}

inline Budget wide_stores() {
  return at_least(wide_request_bytes,
                  {.title = "narrow stores",
                   .unit = "bytes for each store instruction of a warp",
                   .advice = "Build all 16 bytes in a variable such as a float4, and store it "
                             "with one assignment.",
                   .count = &sim::Counters::global_store_bytes,
                   .per = &sim::Counters::global_store_requests});
}

}  // namespace harness
