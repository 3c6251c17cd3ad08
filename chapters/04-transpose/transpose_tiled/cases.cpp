#include "task.hpp"
#include "transpose_cases.hpp"

using namespace harness;

TEST_CASE("transpose_tiled") {
  for_each_case(transposes::shapes(), [](Case& test) {
    transposes::describe<decltype(transpose_tiled)>(test);
    test.require(transposes::coalesced_both_ways());
  });
  transposes::largest<decltype(transpose_tiled)>();
}
