#include "matrix_cases.hpp"
#include "task.hpp"

using namespace harness;

TEST_CASE("matrix_add") {
  for_each_case(chapter_shapes(), [](Case& test) {
    call_matrix_sum<decltype(matrix_add)>(test);
    test.require(parallel_work());
    test.require(warps_along_rows());
  });
  largest_matrix_sum<decltype(matrix_add)>();
}
