#include "harness/api/matmuls.hpp"
#include "speed_budgets.hpp"
#include "task.hpp"

using namespace harness;
using matmuls::product;

namespace {

Shapes products() {
  return {
      product(1, 1, 1, "a single cell"), product(2, 3, 5), product(5, 4, 33),
      product(12, 20, 12, "whole quads, but not whole tiles"),
      product(257, 2, 3, "tall and narrow"), product(127, 256, 8, "only m is ragged"),
      product(128, 254, 8, "only n is ragged"), product(128, 256, 9, "only k is ragged"),
      // A kernel for whole tiles must not count on a square, or on slices that come in pairs.
      product(128, 256, 16, "whole tiles, one slice of 16"),
      product(256, 128, 24, "whole tiles, three slices of 8"),
      product(129, 257, 7, "one past whole tiles"), product(256, 256, 64, "whole tiles").measured(),
      product(384, 512, 256, "whole tiles").gpu_only(), product(389, 521, 131, "primes").gpu_only(),
      product(32'768, 3, 5).large(), product(3, 32'768, 5).large(), product(3, 5, 32'768).large()};
}

/// Tiles of 64 x 64 give 0.125, and tiles of 128 x 64 give 0.094.
Budget large_block_tiles(const Shape& shape) {
  return at_most(0.11,
                 {.title = "too many global loads",
                  .unit = "bytes loaded for each multiply-add",
                  .advice = "Give each block a larger tile of c, so that a value in shared "
                            "memory serves more products.",
                  .count = matmuls::per_multiply_add(shape, &sim::Counters::global_load_bytes)});
}

/// 8 x 8 cells for each thread give 1, and 8 x 4 give 1.5.
Budget large_thread_tiles(const Shape& shape) {
  return [k = matmuls::depth(shape)](const Measurement& run) -> std::optional<sim::Finding> {
    constexpr double limit = 1.25;
    double bytes = 0;
    for (const sim::Launch& launch : run.launches) {
      bytes += 1.0 * launch.shared_load_bytes.value * launch.storing_threads;
    }
    const double measured = bytes / run.elements / k;
    if (measured <= limit) return std::nullopt;
    return missed_budget("too many shared loads", run.peak(&sim::Launch::shared_load_bytes).where,
                         figure(measured) + " bytes from shared memory for each multiply-add",
                         "at most " + figure(limit),
                         "Give each thread more cells of c, and read each factor only once.");
  };
}

Budget no_tensor_cores() {
  return at_most(0, {.title = "tensor cores do the work",
                     .unit = "multiply-adds on tensor cores for each cell",
                     .advice = "This exercise is about the ordinary float units.",
                     .count = &sim::Counters::matrix_multiply_adds});
}

}  // namespace

TEST_CASE("matmul_fast") {
  for_each_case(products(), [](Case& test) {
    matmuls::describe<decltype(matmul_fast)>(test);
    // Quads of b with single floats of a give 205 bytes a request.
    test.require({no_tensor_cores(), large_block_tiles(test.shape), large_thread_tiles(test.shape),
                  speed::wide_loads(160), bank_conflicts_at_most(1.25)});
  });
  matmuls::largest<decltype(matmul_fast)>();
}
