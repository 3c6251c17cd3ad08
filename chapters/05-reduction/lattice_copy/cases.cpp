#include <climits>

#include "harness/cases.hpp"
#include "task.hpp"

using namespace harness;

TEST_CASE("lattice_copy") {
  const Shapes lattices = matrix_shapes() + large_matrices() +
                          Shapes{matrix(256, 256).measured(), matrix(255, 257, "ragged both ways"),
                                 matrix(257, 255, "ragged both ways")};
  for_each_case(lattices, [](Case& test) {
    const int rows = test.shape.rows;
    const int cols = test.shape.cols;
    const std::vector<int> cells = test.random.ints(test.shape.count(), INT_MIN, INT_MAX);
    test.call<decltype(lattice_copy)>(input("cells", cells).as_matrix(cols),
                                      output("copy", cells).as_matrix(cols), rows, cols);
    test.require(parallel_work());
    test.require({coalesced_loads(1.5), coalesced_stores(1.5)});
  });
  largest_case(matrix(longest_side, longest_side), [](Case& test) {
    const int cells = test.shape.count();
    test.call<decltype(lattice_copy)>(vast_input<int>("cells", cells),
                                      vast_output<int>("copy", cells), test.shape.rows,
                                      test.shape.cols);
  });
}
