#include "harness/cases.hpp"
#include "harness/api/sums.hpp"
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
          matrix(515, longest_side).with("largest").large(),
          matrix(longest_side, 515).with("negative").large()};
}

}  // namespace

TEST_CASE("lattice_sum") {
  for_each_case(lattices(), [](Case& test) {
    const std::vector<int> cells = sums::wide_values(test);
    test.call<decltype(lattice_sum)>(input("cells", cells).as_matrix(test.shape.cols),
                                     sums::total_of(cells), test.shape.rows, test.shape.cols);
    test.require(reductions::parallel_sum());
  });
  largest_case(matrix(longest_side, longest_side), [](Case& test) {
    const int cells = test.shape.count();
    test.call<decltype(lattice_sum)>(vast_input<int>("cells", cells), scalar_output("total", 0LL),
                                     test.shape.rows, test.shape.cols);
  });
}
