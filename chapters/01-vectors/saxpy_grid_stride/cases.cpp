#include <cfloat>
#include <cmath>

#include "harness/cases.hpp"
#include "task.hpp"

using namespace harness;

constexpr int most_threads = 32'768;

TEST_CASE("saxpy_grid_stride") {
  const Shapes lengths =
      vector_lengths() +
      Shapes{length(most_threads + 1, "one past the largest grid allowed"), large_length()};
  for_each_case(lengths, [](Case& test) {
    const int n = test.shape.count();
    const float alpha = test.random.real(1.5F, 3.5F) * (n % 2 == 0 ? -1.0F : 1.0F);
    const std::vector<float> x = test.random.floats(n, -100, 100);
    const std::vector<float> y = test.random.floats(n, -100, 100);

    std::vector<float> expected(n);
    std::vector<double> tolerances(n);
    for (int index = 0; index < n; ++index) {
      const double product = double{alpha} * x[index];
      expected[index] = static_cast<float>(product + y[index]);
      // An answer rounds up to twice and the reference once, each by half an epsilon of the terms.
      tolerances[index] = 2 * FLT_EPSILON * (std::abs(product) + std::abs(y[index]));
    }
    test.call<decltype(saxpy_grid_stride)>(alpha, input("x", x),
                                           in_place("y", y, expected).within_each(tolerances), n);
    test.require(parallel_work());
    test.require({threads_at_most(most_threads), coalesced_loads(1.5), coalesced_stores(1.5)});
  });
  largest_case(length(longest_vector), [](Case& test) {
    const int n = test.shape.count();
    test.call<decltype(saxpy_grid_stride)>(2.5F, vast_input<float>("x", n),
                                           vast_in_place<float>("y", n), n);
  });
}
