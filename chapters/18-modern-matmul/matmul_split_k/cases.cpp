#include <algorithm>
#include <optional>

#include "modern_cases.hpp"
#include "task.hpp"

using namespace modern;

namespace {

constexpr int longest_result_side = 4096;
constexpr int longest_depth = 65'536;

Shapes deep_shapes() {
  return {product(1, 8, 8),
          product(17, 24, 40, "too short to split"),
          product(3, 8, 264, "one chunk past 256"),
          product(5, 16, 1048, "a prime number of chunks"),
          product(129, 264, 24, "past a tile both ways"),
          product(259, 264, 296, "several tiles, and k past 256").optimised_only(),
          product(32, 32, 4096).measured().optimised_only(),
          product(261, 136, 4104).gpu_only(),
          product(longest_result_side, 8, 8).large(),
          product(3, longest_result_side, 8).large(),
          product(3, 8, longest_depth - 8).large()};
}

/// The measured c has eight fragments of 16 x 8, so more blocks than that must divide k.
Budget split_among_blocks() {
  return [](const Measurement& run) -> std::optional<sim::Finding> {
    constexpr int fewest = 12;
    double blocks = 0;
    for (const sim::Launch& launch : run.launches) {
      if (launch.totals.matrix_multiply_adds > 0)
        blocks = std::max(blocks, parts::blocks_of(launch));
    }
    if (blocks >= fewest) return std::nullopt;
    return missed_budget("too few blocks", run.main_kernel(),
                         "the launch that multiplies has a grid of " + figure(blocks),
                         "at least " + figure(fewest) + " blocks",
                         "A small c has too few tiles to fill a card. Let several blocks share "
                         "each tile, with one part of k for each.");
  };
}

/// Tiles of 16 x 8 load the inputs three times. Blocks that all sum the whole of k give 12 or more.
Budget each_part_loaded_once(const Shape& shape) {
  const double input_bytes = 2.0 * (shape.rows + shape.cols) * depth(shape) / shape.count();
  return loaded_bytes_per_element_at_most(8 * input_bytes);
}

}  // namespace

TEST_CASE("matmul_split_k") {
  for_each_case(deep_shapes(), [](Case& test) {
    test.require(split_among_blocks());  // First, as it explains "too few threads" too.
    describe<decltype(matmul_split_k), Half, float>(test);
    test.require({on_tensor_cores(test.shape), each_part_loaded_once(test.shape)});
  });
  largest<decltype(matmul_split_k), Half, float>(
      product(longest_result_side, longest_result_side, longest_depth));
}
