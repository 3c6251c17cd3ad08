#include "task.hpp"
#include "transpose_cases.hpp"

using namespace harness;

TEST_CASE("transpose_padded") {
  for_each_case(transposes::shapes(), [](Case& test) {
    transposes::describe<decltype(transpose_padded)>(test);
    test.require(transposes::coalesced_both_ways());
    // No conflict gives 1. Two-way conflicts on only one side of the barrier give 1.5.
    test.require(bank_conflicts_at_most(1.25));
  });
  transposes::largest<decltype(transpose_padded)>();
}
