// The lengths, the reference and the budget that the three sums of a vector share.
#pragma once

#include <climits>
#include <numeric>
#include <vector>

#include "harness/cases.hpp"
#include "reduction_budgets.hpp"

namespace reductions {

inline Shapes lengths() {
  return short_lengths() + Shapes{length(3), length(65'537, "one past 256 blocks of 256"),
                                  length(270'336, "past 1,024 blocks of 256").measured(),
                                  large_length()};
}

template <class Function>
void describe(Case& test) {
  const int n = test.shape.count();
  // As large as the contract allows, so that a float cannot hold the sums. Odd lengths have a
  // negative sum, as a rule.
  const int largest = INT_MAX / n;
  const std::vector<int> values = n % 2 == 0 ? test.random.ints(n, -largest / 2, largest)
                                             : test.random.ints(n, -largest, largest / 2);
  test.call<Function>(input("values", values),
                      scalar_output("sum", std::accumulate(values.begin(), values.end(), 0)), n);
  test.require(parallel_sum());
}

template <class Function>
void largest() {
  largest_case(length(longest_vector), [](Case& test) {
    const int n = test.shape.count();
    test.call<Function>(vast_input<int>("values", n), scalar_output("sum", 0), n);
  });
}

}  // namespace reductions
