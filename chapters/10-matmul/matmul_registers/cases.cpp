#include "matmul_cases.hpp"
#include "task.hpp"

using namespace harness;

TEST_CASE("matmul_registers") {
  for_each_case(matmuls::shapes(), [](Case& test) {
    matmuls::describe<decltype(matmul_registers)>(test);
    test.require(matmuls::staged_in_tiles(test.shape));
    test.require(matmuls::reuse_in_registers(test.shape));
  });
  matmuls::largest<decltype(matmul_registers)>();
}
