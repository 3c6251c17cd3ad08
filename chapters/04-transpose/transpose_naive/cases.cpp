#include "task.hpp"
#include "transpose_cases.hpp"

using namespace harness;

TEST_CASE("transpose_naive") {
  for_each_case(transposes::shapes(), transposes::describe<decltype(transpose_naive)>);
  transposes::largest<decltype(transpose_naive)>();
}
