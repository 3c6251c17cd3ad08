#include "matmul_cases.hpp"
#include "task.hpp"

using namespace harness;

TEST_CASE("matmul_tiled") {
  for_each_case(matmuls::shapes(), [](Case& test) {
    matmuls::describe<decltype(matmul_tiled)>(test);
    test.require(matmuls::staged_in_tiles(test.shape));
  });
  matmuls::largest<decltype(matmul_tiled)>();
}
