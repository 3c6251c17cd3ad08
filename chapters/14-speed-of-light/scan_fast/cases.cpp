#include <climits>

#include "speed_budgets.hpp"
#include "task.hpp"

using namespace harness;

namespace {

Shapes lengths() {
  return speed::quad_lengths() + Shapes{length(12'288), length(12'289),
                                        length(40'003).with("wrapping"), length(540'003).measured(),
                                        large_length().with("wrapping")};
}

/// Most cases have small values, which are easy to add up by eye, and sums of both signs.
std::vector<int> values_for(Case& test) {
  const int n = test.shape.count();
  if (test.shape.flavor == "wrapping") return test.random.ints(n, INT_MIN, INT_MAX);
  return test.random.ints(n, -99, 99);
}

std::vector<int> running_sums(std::vector<int> values) {
  unsigned sum = 0;
  for (int& value : values) {
    sum += static_cast<unsigned>(value);
    value = static_cast<int>(sum);
  }
  return values;
}

/// One pass takes 8, and polling from tiles of 1,024 adds up to 1.4. Adding up the tiles first and
/// then scanning them takes 12.
Budget one_pass() {
  const Count moved = [](const sim::Counters& c) {
    return c.global_load_bytes + c.global_store_bytes;
  };
  return at_most(10, {.title = "more than one pass over the data",
                      .unit = "bytes loaded and stored for each value",
                      .advice = "Let each block keep its tile while it finds out the sum of the "
                                "tiles before it, and make the tiles large.",
                      .count = moved});
}

}  // namespace

TEST_CASE("scan_fast") {
  for_each_case(lengths(), [](Case& test) {
    const std::vector<int> in = values_for(test);
    test.call<decltype(scan_fast)>(input("in", in), output("out", running_sums(in)),
                                   test.shape.count());
    test.require(speed::work_for_many_blocks());
    // Loads need not be coalesced, because polling would count against them.
    test.require({one_pass(), coalesced_stores(1.5)});
  });
  largest_case(length(INT_MAX), [](Case& test) {
    const int n = test.shape.count();
    test.call<decltype(scan_fast)>(vast_input<int>("in", n), vast_output<int>("out", n), n);
  });
}
