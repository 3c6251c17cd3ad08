#include <climits>
#include <numeric>

#include "harness/cases.hpp"
#include "reduction_budgets.hpp"
#include "task.hpp"

using namespace harness;

namespace {

Shapes lattices() {
  // More than 1,024 blocks of 1,024 cells: a fixed grid must loop, its threads' own sums pass 32
  // bits, and an atomic from each of its warps is within the budget.
  const Shape large = matrix(1056, 1024).with("negative").measured();
  // About the fewest cells whose total is odd and beyond 2^53.
  const Shape past_double =
      matrix(2049, 2049, "a total that a double cannot hold").with("largest").optimised_only();
  return {matrix(1, 1, "a single cell"),
          matrix(1, 1).with("smallest"),
          matrix(1, 2).with("largest"),
          matrix(2, 1).with("smallest"),
          matrix(4, 3),
          matrix(3, 4).with("negative"),
          matrix(2, 33, "one column past a warp"),
          matrix(33, 2, "tall and narrow"),
          matrix(16, 16).with("positive"),
          matrix(15, 17).with("negative"),
          matrix(32, 64, "whole blocks").with("largest"),
          matrix(31, 63, "one short of whole blocks"),
          matrix(33, 65, "one past whole blocks").with("smallest"),
          matrix(1, 1031, "a single row"),
          matrix(1031, 1, "a single column"),
          matrix(131, 67, "primes"),
          matrix(4099, 3, "very tall"),
          matrix(2, 32'768, "the widest allowed"),
          matrix(256, 256).with("positive"),
          large,
          past_double,
          matrix(32'768, 3, "the tallest allowed"),
          matrix(4099, 4111, "primes").gpu_only()};
}

/// The plain flavour takes any int. In the others, any two cells together overflow one.
std::vector<int> cells_for(Case& test) {
  constexpr int half_range = 1 << 30;
  const std::string& flavor = test.shape.flavor;
  const int count = test.shape.count();
  if (flavor == "positive") return test.random.ints(count, half_range, INT_MAX);
  if (flavor == "negative") return test.random.ints(count, INT_MIN, -half_range - 1);
  if (flavor == "largest") return test.random.ints(count, INT_MAX, INT_MAX);
  if (flavor == "smallest") return test.random.ints(count, INT_MIN, INT_MIN);
  return test.random.ints(count, INT_MIN, INT_MAX);
}

}  // namespace

TEST_CASE("lattice_sum") {
  for_each_case(lattices(), [](Case& test) {
    const std::vector<int> cells = cells_for(test);
    const long long total = std::accumulate(cells.begin(), cells.end(), 0LL);
    test.call<decltype(lattice_sum)>(input("cells", cells).as_matrix(test.shape.cols),
                                     scalar_output("total", total), test.shape.rows,
                                     test.shape.cols);
    test.require(reductions::parallel_sum());
  });
}
