#include <algorithm>

#include "hardware_budgets.hpp"
#include "task.hpp"

using namespace harness;

namespace {

constexpr int longest_row = 8000;

Shapes matrices() {
  return {matrix(1, 1),
          matrix(3, 2),
          matrix(2, 33).with("no-rounds"),
          matrix(2, 33).with("one-round"),
          matrix(1, 70).with("1000-rounds"),
          matrix(3, 257),
          matrix(2, 1025, "longer than any block"),
          matrix(1, 6145, "two copies just pass 48 KB").with("one-round"),
          matrix(1, longest_row, "the longest row"),
          matrix(40, 300).measured(),
          matrix(8, 7000).measured(),
          matrix(longest_side, 3).with("one-round").large(),
          matrix(301, longest_row).with("one-round").large()};
}

/// Both even and odd, since the result ends in either of two copies.
int rounds_for(const Shape& shape) {
  if (shape.flavor == "no-rounds") return 0;
  if (shape.flavor == "one-round") return 1;
  if (shape.flavor == "1000-rounds") return 1000;
  return 6 + shape.cols % 2;
}

std::vector<int> smoothed(std::vector<int> cells, int cols, int rounds) {
  for (int* row = cells.data(); row != cells.data() + cells.size(); row += cols) {
    for (int round = 0; round < rounds; ++round) {
      int left = row[0];
      for (int col = 0; col < cols; ++col) {
        const int cell = row[col];
        row[col] = (left + 2 * cell + row[std::min(col + 1, cols - 1)]) / 4;
        left = cell;
      }
    }
  }
  return cells;
}

}  // namespace

TEST_CASE("smooth_rows") {
  for_each_case(matrices(), [](Case& test) {
    const int cols = test.shape.cols;
    const int rounds = rounds_for(test.shape);
    const std::vector<int> in = test.random.ints(test.shape.count(), 0, 1 << 28);
    test.call<decltype(smooth_rows)>(input("in", in).as_matrix(cols),
                                     output("out", smoothed(in, cols, rounds)).as_matrix(cols),
                                     test.shape.rows, cols, rounds);
    test.require(parallel_work());
    test.require(hardware::advising(
        "Load a row into shared memory once, and do all its rounds there, in one launch.",
        loaded_bytes_per_element_at_most(8)));
    test.require(hardware::shared_bytes_at_most(
        12 * cols,
        "Room that a block does not use keeps other blocks out. Declare the array extern, and "
        "work out its size from `cols` at the launch."));
  });
  largest_case(matrix(longest_side, longest_row), [](Case& test) {
    const int cells = test.shape.count();
    test.call<decltype(smooth_rows)>(vast_input<int>("in", cells), vast_output<int>("out", cells),
                                     test.shape.rows, test.shape.cols, 1);
  });
}
