#include <algorithm>

#include "harness/cases.hpp"
#include "task.hpp"
#include "test_card.hpp"

using namespace harness;

namespace {

constexpr int radius = 2;

Shapes pictures() {
  return {matrix(1, 1, "a single pixel"),
          matrix(1, 2),
          matrix(2, 1),
          matrix(3, 4, "smaller than a window"),
          matrix(5, 5, "one window"),
          matrix(6, 7, "the largest sums").with("white"),
          matrix(2, 33, "one column past a tile of 32"),
          matrix(33, 2, "one row past a tile of 32"),
          matrix(16, 16),
          matrix(17, 18, "a halo that reaches past the edge"),
          matrix(32, 64, "whole tiles"),
          matrix(31, 63, "one short of whole tiles"),
          matrix(35, 67, "tiles that meet at a corner"),
          matrix(1, 1031, "a single row"),
          matrix(1031, 1, "a single column"),
          matrix(203, 317).with("test-card").measured(),
          matrix(515, longest_side, "the widest allowed").large(),
          matrix(longest_side, 515, "the tallest allowed").large()};
}

std::vector<unsigned char> picture_for(Case& test) {
  const Shape& shape = test.shape;
  if (shape.flavor == "test-card") return test_card::draw(shape.rows, shape.cols, test.random);
  if (shape.flavor == "white") return std::vector<unsigned char>(shape.count(), 255);
  return test.random.bytes(shape.count());
}

std::vector<unsigned char> blur(const std::vector<unsigned char>& picture, int rows, int cols) {
  std::vector<unsigned char> blurred;
  for (int row = 0; row < rows; ++row) {
    for (int col = 0; col < cols; ++col) {
      int sum = 0;
      for (int y = row - radius; y <= row + radius; ++y) {
        const unsigned char* line = &picture[std::clamp(y, 0, rows - 1) * cols];
        for (int x = col - radius; x <= col + radius; ++x) sum += line[std::clamp(x, 0, cols - 1)];
      }
      blurred.push_back((sum + 12) / 25);
    }
  }
  return blurred;
}

/// A tile with its halo loads 1.4 to 2.3 bytes for each pixel. A tile of 8 x 8 that leaves its halo
/// in global memory loads about 8. With no tile it takes 25, or 15 in a pass for each direction.
std::vector<Budget> reuse_through_shared_memory() {
  return {at_most(10, {.title = "too many global loads",
                       .unit = "bytes loaded for each pixel",
                       .advice = "Neighbouring windows share most of their pixels. Load the "
                                 "block's tile and its halo into shared memory once, and add up "
                                 "the windows from there.",
                       .count = &sim::Counters::global_load_bytes}),
          shared_accesses_per_element_at_least(0.5)};
}

}  // namespace

TEST_CASE("blur_tiled") {
  for_each_case(pictures(), [](Case& test) {
    const int rows = test.shape.rows;
    const int cols = test.shape.cols;
    const std::vector<unsigned char> picture = picture_for(test);
    test.call<decltype(blur_tiled)>(input("picture", picture).as_picture(cols),
                                    output("blurred", blur(picture, rows, cols)).as_picture(cols),
                                    rows, cols);
    test.require(parallel_work());
    test.require(reuse_through_shared_memory());
  });
  largest_case(matrix(longest_side, longest_side), [](Case& test) {
    const int cells = test.shape.count();
    test.call<decltype(blur_tiled)>(vast_input<unsigned char>("picture", cells),
                                    vast_output<unsigned char>("blurred", cells), test.shape.rows,
                                    test.shape.cols);
  });
}
