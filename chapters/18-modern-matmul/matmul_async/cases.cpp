#include "modern_cases.hpp"
#include "task.hpp"

using namespace modern;

TEST_CASE("matmul_async") {
  for_each_case(shapes(), [](Case& test) {
    describe<decltype(matmul_async)>(test);
    test.require({on_tensor_cores(test.shape), copies_in_flight()});
  });
  largest<decltype(matmul_async)>();
}
