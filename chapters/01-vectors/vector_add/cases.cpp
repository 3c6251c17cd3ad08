#include "harness/cases.hpp"
#include "task.hpp"

using namespace harness;

TEST_CASE("vector_add") {
  for_each_case(vector_lengths() + large_length(), [](Case& test) {
    const int n = test.shape.count();
    const std::vector<float> a = test.random.floats(n);
    const std::vector<float> b = test.random.floats(n);
    test.call<decltype(vector_add)>(input("a", a), input("b", b),
                                    output("c", elementwise_sum(a, b)), n);
    test.require(parallel_work());
  });
  largest_case(length(longest_vector), [](Case& test) {
    const int n = test.shape.count();
    test.call<decltype(vector_add)>(vast_input<float>("a", n), vast_input<float>("b", n),
                                    vast_output<float>("c", n), n);
  });
}
