#include "harness/api/transposes.hpp"
#include "hopper_cases.hpp"
#include "task.hpp"

using namespace harness;

namespace {

Shapes shapes() {
  return {matrix(4, 4),
          matrix(4, 8),
          matrix(12, 28, "less than a tile"),
          matrix(32, 32, "one tile"),
          matrix(32, 36, "past a tile"),
          matrix(36, 32, "past a tile"),
          matrix(68, 132),
          matrix(4, 1028, "very wide"),
          matrix(1028, 4, "very tall"),
          matrix(128, 256, "whole tiles").measured(),
          matrix(3004, 5012).gpu_only(),
          matrix(36, longest_side).large(),
          matrix(longest_side, 36).large()};
}

Budget stores_by_tma() {
  return at_least(0.9, {.title = "too little use of the copy engine",
                        .unit = "of the bytes that are stored go by TMA",
                        .advice = "Turn the tile over into a second shared array, and send that "
                                  "to `out` with tma_store.",
                        .count = &sim::Counters::bulk_store_bytes,
                        .per = &sim::Counters::global_store_bytes});
}

}  // namespace

TEST_CASE("transpose_tma") {
  for_each_case(shapes(), [](Case& test) {
    transposes::describe<decltype(transpose_tma)>(test);
    test.require({hopper::loads_by_tma(), stores_by_tma(),
                  hopper::no_bank_conflicts("A box cannot be padded. Load it with "
                                            "CU_TENSOR_MAP_SWIZZLE_128B, and let each lane read "
                                            "a float4 of its own row.")});
  });
  transposes::largest<decltype(transpose_tma)>();
}
