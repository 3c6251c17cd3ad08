#include "reduction_cases.hpp"
#include "task.hpp"

using namespace harness;

TEST_CASE("reduce_interleaved") {
  for_each_case(reductions::lengths(), [](Case& test) {
    reductions::describe<decltype(reduce_interleaved)>(test);
    test.require(reductions::tree_in_shared_memory());
  });
  reductions::largest<decltype(reduce_interleaved)>();
}
