#include "harness/cases.hpp"
#include "task.hpp"

using namespace harness;

TEST_CASE("time_with_events") {
  const Shapes shapes = short_lengths() + Shapes{length(20'011).measured(), large_length()};
  for_each_case(shapes, [](Case& test) {
    const int n = test.shape.count();
    const std::vector<float> x = test.random.floats(n);
    std::vector<float> y = x;
    for (float& value : y) value *= value;
    test.call<decltype(time_with_events)>(input("x", x).pinned(), output("y", y).pinned(), n,
                                          elapsed_output("kernel_ms"), elapsed_output("total_ms"));
    test.require(parallel_work());
    test.require(events_bracket("kernel_ms", Timed::kernels));
    test.require(events_bracket("total_ms", Timed::kernels_and_copies));
  });
  largest_case(length(longest_vector), [](Case& test) {
    const int n = test.shape.count();
    test.call<decltype(time_with_events)>(vast_input<float>("x", n).pinned(),
                                          vast_output<float>("y", n).pinned(), n,
                                          elapsed_output("kernel_ms"), elapsed_output("total_ms"));
  });
}
