#include <algorithm>

#include "harness/cases.hpp"
#include "task.hpp"

using namespace harness;

namespace {

std::vector<float> mirror(std::vector<float> picture, int cols) {
  for (auto row = picture.begin(); row != picture.end(); row += cols) std::reverse(row, row + cols);
  return picture;
}

}  // namespace

TEST_CASE("fix_overrun") {
  for_each_case(matrix_shapes() + large_matrices(), [](Case& test) {
    const int cols = test.shape.cols;
    const std::vector<float> picture = test.random.floats(test.shape.count());
    test.call<decltype(fix_overrun)>(input("picture", picture).as_matrix(cols),
                                     output("mirrored", mirror(picture, cols)).as_matrix(cols),
                                     test.shape.rows, cols);
    test.require(parallel_work());
  });
  largest_case(matrix(longest_side, longest_side), [](Case& test) {
    const int cells = test.shape.count();
    test.call<decltype(fix_overrun)>(vast_input<float>("picture", cells),
                                     vast_output<float>("mirrored", cells), test.shape.rows,
                                     test.shape.cols);
  });
}
