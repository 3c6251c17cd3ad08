/// @file
/// Cases of a histogram of bytes, `f(bytes, counts, n)`.
#pragma once

#include <vector>

#include "harness/api/case.hpp"

namespace histograms {

using namespace harness;

constexpr int bins = 256;

inline std::vector<unsigned> histogram(const std::vector<unsigned char>& bytes) {
  std::vector<unsigned> counts(bins);
  for (const unsigned char byte : bytes) ++counts[byte];
  return counts;
}

/// Describes the counting of these bytes, and leaves the budgets to the caller.
template <class Function>
void call(Case& test, const std::vector<unsigned char>& bytes) {
  test.call<Function>(input("bytes", bytes), output("counts", histogram(bytes)), bytes.size());
}

template <class Function>
void largest(int n) {
  largest_case(length(n), [n](Case& test) {
    test.call<Function>(vast_input<unsigned char>("bytes", n),
                        output("counts", std::vector<unsigned>(bins)), n);
  });
}

}  // namespace histograms
