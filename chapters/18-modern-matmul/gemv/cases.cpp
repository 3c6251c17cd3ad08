#include "harness/cases.hpp"
#include "harness/api/half_matmuls.hpp"
#include "harness/api/width_budgets.hpp"
#include "task.hpp"

using namespace harness;

namespace {

Shapes shapes() {
  return {matrix(1, 8, "a single chunk"),
          matrix(3, 24),
          matrix(2, 248, "one chunk short of a warp"),
          matrix(4, 256, "a chunk for each lane"),
          matrix(5, 264, "one chunk past a warp"),
          matrix(33, 72),
          matrix(257, 16, "tall"),
          matrix(3, 8200, "one chunk past the largest block"),
          matrix(256, 1024).measured(),
          matrix(4099, 4104).gpu_only(),
          matrix(longest_side, 16).large(),
          matrix(37, longest_side).large()};
}

}  // namespace

TEST_CASE("gemv") {
  for_each_case(shapes(), [](Case& test) {
    using half_matmuls::exactly_summable;
    const int k = test.shape.cols;
    const auto a = converted<Half>(exactly_summable(test.random, test.shape.count(), k));
    const auto x = converted<Half>(exactly_summable(test.random, k, k));
    const std::vector<float> y = half_matmuls::dot_products<float>(a, x, k);
    test.call<decltype(gemv)>(input("a", a).as_matrix(k), input("x", x), output("y", y),
                              test.shape.rows, k);
    test.require(parallel_work());
    // A chunk from each of 32 rows uses half of every sector, which gives 2.
    test.require({coalesced_loads(1.25), wide_loads()});
  });
  largest_case(matrix(longest_side, longest_side), [](Case& test) {
    test.call<decltype(gemv)>(vast_input<Half>("a", test.shape.count()),
                              vast_input<Half>("x", longest_side),
                              vast_output<float>("y", longest_side), longest_side, longest_side);
  });
}
