#include "reduction_cases.hpp"
#include "task.hpp"

using namespace harness;

TEST_CASE("reduce_shuffle") {
  for_each_case(reductions::lengths(), [](Case& test) {
    reductions::describe<decltype(reduce_shuffle)>(test);
    test.require(reductions::shuffles_for_shared_memory());
  });
  reductions::largest<decltype(reduce_shuffle)>();
}
