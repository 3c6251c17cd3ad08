// The cases and the budget that both histograms share.
#pragma once

#include <algorithm>
#include <numeric>
#include <string>
#include <vector>

#include "harness/api/histograms.hpp"
#include "harness/cases.hpp"

namespace histograms {

/// Each exercise adds its own measured case.
inline Shapes lengths() {
  return short_lengths() +
         Shapes{length(2, "two bytes for one bin").with("equal"),
                length(256, "each value once").with("every"),
                length(5003, "most bytes in a few bins").with("skewed"),
                length(70'001, "more than 16 bits can count").with("equal"),
                large_length(),
                length(20'000'003, "more than a float can count").with("equal").large()};
}

inline std::vector<unsigned char> bytes_for(Case& test) {
  const std::string& flavor = test.shape.flavor;
  const int n = test.shape.count();
  if (flavor == "equal") return std::vector<unsigned char>(n, test.random.integer(128, bins - 1));
  std::vector<unsigned char> bytes = test.random.bytes(n);
  if (flavor == "every") std::iota(bytes.rbegin(), bytes.rend(), 0);
  if (flavor == "skewed") {
    for (unsigned char& byte : bytes) byte >>= test.random.integer(0, 8);
  }
  return bytes;
}

/// Merging a histogram from each block in a second kernel loads up to 9 bytes for each one counted.
/// A pass for each bin loads 256. With a thread for each bin, a warp's lanes all load the same
/// byte, which `global_load_bytes` counts once, so a request counts as at least a byte for each
/// lane.
inline Budget few_passes() {
  return at_most(32, {.title = "the bytes are read again and again",
                      .unit = "bytes loaded for each byte counted",
                      .advice = "Give the threads to the bytes, not to the bins. Each byte is then "
                                "read once, and its value says which bin to add to.",
                      .count = [](const sim::Counters& c) {
                        return std::max(c.global_load_bytes, 32 * c.global_load_requests);
                      }});
}

template <class Function>
void describe(Case& test) {
  call<Function>(test, bytes_for(test));
  // A thread that merges one bin of many blocks' histograms loads more than an even share.
  test.require({own_kernels(), few_passes(), spread_over_threads(256, /*even_shares=*/32)});
}

}  // namespace histograms
