#include "reduction_cases.hpp"
#include "task.hpp"

using namespace harness;

TEST_CASE("reduce_sequential") {
  for_each_case(reductions::lengths(), [](Case& test) {
    reductions::describe<decltype(reduce_sequential)>(test);
    test.require(reductions::tree_in_shared_memory());
    test.require(reductions::whole_warps_without_conflicts());
  });
  reductions::largest<decltype(reduce_sequential)>();
}
