#include <climits>

#include "speed_budgets.hpp"
#include "task.hpp"

using namespace harness;

TEST_CASE("add_fast") {
  const Shapes lengths =
      speed::quad_lengths() + Shapes{length(1'100'003).measured(), large_length()};
  for_each_case(lengths, [](Case& test) {
    const int n = test.shape.count();
    const std::vector<float> a = test.random.floats(n);
    const std::vector<float> b = test.random.floats(n);
    test.call<decltype(add_fast)>(input("a", a), input("b", b), output("c", elementwise_sum(a, b)),
                                  n);
    test.require(speed::work_for_many_blocks());
    test.require({speed::wide_loads(), speed::wide_stores()});
    // Two adjacent quads for each thread give 2.
    test.require({coalesced_loads(1.5), coalesced_stores(1.5)});
  });
  largest_case(length(INT_MAX), [](Case& test) {
    const int n = test.shape.count();
    test.call<decltype(add_fast)>(vast_input<float>("a", n), vast_input<float>("b", n),
                                  vast_output<float>("c", n), n);
  });
}
