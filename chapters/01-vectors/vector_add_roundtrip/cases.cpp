#include "harness/cases.hpp"
#include "task.hpp"

using namespace harness;

TEST_CASE("vector_add_roundtrip") {
  for_each_case(vector_lengths() + large_length(), [](Case& test) {
    const int n = test.shape.count();
    const std::vector<float> a = test.random.floats(n);
    const std::vector<float> b = test.random.floats(n);
    test.call<decltype(vector_add_roundtrip)>(input("a", a).on_host(), input("b", b).on_host(),
                                              output("c", elementwise_sum(a, b)).on_host(), n);
    test.require(parallel_work());
  });
  largest_case(length(longest_vector), [](Case& test) {
    const int n = test.shape.count();
    test.call<decltype(vector_add_roundtrip)>(vast_input<float>("a", n).on_host(),
                                              vast_input<float>("b", n).on_host(),
                                              vast_output<float>("c", n).on_host(), n);
  });
}
