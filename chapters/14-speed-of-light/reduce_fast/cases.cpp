#include <climits>

#include "harness/api/sums.hpp"
#include "speed_budgets.hpp"
#include "task.hpp"

using namespace harness;

namespace {

Shapes lengths() {
  return speed::quad_lengths() + Shapes{length(2).with("largest"),
                                        length(4).with("smallest"),
                                        length(7).with("largest"),
                                        length(8195).with("smallest"),
                                        length(2'097'155).with("negative").measured(),
                                        large_length().with("largest")};
}

/// A warp that loads one quad for each lane gives 1.56, and 1,024 blocks of 8 warps give 0.78.
Budget few_atomics() {
  return at_most(1, {.title = "too many global atomics",
                     .unit = "global atomics for every 200 values",
                     .advice = "Atomics on one address take turns. Give each thread more values, "
                               "and let a whole block share one atomic.",
                     .count = [](const sim::Counters& c) { return 200.0 * c.global_atomics; }});
}

}  // namespace

TEST_CASE("reduce_fast") {
  for_each_case(lengths(), [](Case& test) {
    const std::vector<int> values = sums::wide_values(test);
    test.call<decltype(reduce_fast)>(input("values", values), sums::total_of(values),
                                     test.shape.count());
    test.require(speed::work_for_many_blocks());
    test.require({speed::wide_loads(), coalesced_loads(1.5), loaded_bytes_per_element_at_most(5),
                  few_atomics()});
  });
  largest_case(length(INT_MAX), [](Case& test) {
    const int n = test.shape.count();
    test.call<decltype(reduce_fast)>(vast_input<int>("values", n), scalar_output("total", 0LL), n);
  });
}
