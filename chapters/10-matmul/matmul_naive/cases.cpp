#include "matmul_cases.hpp"
#include "task.hpp"

using namespace harness;

TEST_CASE("matmul_naive") {
  for_each_case(matmuls::shapes(), [](Case& test) {
    matmuls::describe<decltype(matmul_naive)>(test);
    // A warp along a row gives 1.2, or 3.3 in blocks of 8 x 8. Down a column it gives 6 or more.
    test.require(coalesced_loads(4.5));
  });
  matmuls::largest<decltype(matmul_naive)>();
}
