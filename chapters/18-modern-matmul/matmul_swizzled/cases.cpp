#include <optional>

#include "modern_cases.hpp"
#include "task.hpp"

using namespace modern;

namespace {

constexpr const char* swizzle_advice =
    "Eight chunks that move together must lie in eight different places of the banks' 128 bytes. "
    "That holds for one chunk of eight rows, and for eight lanes that copy neighbouring chunks.";

// Loads and stores are judged apart, or the many loads would hide the conflicts of the copies.
// A conflict in every load, or in every copy, gives over 1.7.
Budget conflict_free_loads() {
  return at_most(1.25, {.title = "bank conflicts in loads",
                        .unit = "passes over the banks for each that is needed",
                        .advice = swizzle_advice,
                        .count = &Counters::shared_load_wavefronts,
                        .per = [](const Counters& c) -> double {
                          return c.shared_load_wavefronts - c.shared_load_conflicts;
                        }});
}

Budget conflict_free_stores() {
  return at_most(1.25, {.title = "bank conflicts in copies and stores",
                        .unit = "passes over the banks for each that is needed",
                        .advice = swizzle_advice,
                        .count = &Counters::shared_store_wavefronts,
                        .per = [](const Counters& c) -> double {
                          return c.shared_store_wavefronts - c.shared_store_conflicts;
                        }});
}

/// Tiles of 128 x 256 give 0.0234, and tiles of 128 x 128 give 0.0313.
Budget large_tiles(const Shape& shape) {
  return at_most(0.027, {.title = "too many global loads",
                         .unit = "bytes loaded for each multiply-add",
                         .advice = "Give each block a tile of 128 x 256.",
                         .count = per_multiply_add(shape, &Counters::global_load_bytes)});
}

/// What a block may have on the smallest cards that have cp.async.
Budget fits_every_card() {
  return [](const Measurement& run) -> std::optional<sim::Finding> {
    constexpr int most = 99 * 1024;
    for (const sim::Launch& launch : run.launches) {
      if (launch.shared_bytes <= most) continue;
      return missed_budget(
          "too much shared memory", launch.where,
          figure(launch.shared_bytes) + " bytes for each block", "at most " + figure(most),
          "Swizzled slices need no padding, and the results can take their place.");
    }
    return std::nullopt;
  };
}

}  // namespace

TEST_CASE("matmul_swizzled") {
  for_each_case(shapes(), [](Case& test) {
    describe<decltype(matmul_swizzled)>(test);
    test.require({on_tensor_cores(test.shape), copies_in_flight(), conflict_free_loads(),
                  conflict_free_stores(), large_tiles(test.shape), fits_every_card(),
                  whole_sectors_stored()});
  });
  largest<decltype(matmul_swizzled)>();
}
