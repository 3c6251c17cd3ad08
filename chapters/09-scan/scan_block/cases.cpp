#include <climits>
#include <numeric>

#include "scan_budgets.hpp"
#include "task.hpp"

using namespace harness;

namespace {

Shapes rows_to_scan() {
  return {matrix(1, 1, "a single cell"),
          matrix(1, 2),
          matrix(1, 3),
          matrix(2, 1),
          matrix(1, 8),
          matrix(3, 5),
          matrix(1, 31, "one short of a warp"),
          matrix(1, 32, "one warp"),
          matrix(1, 33, "one past a warp"),
          matrix(2, 64, "two warps"),
          matrix(2, 97, "one past three warps"),
          matrix(1, 256),
          matrix(3, 257, "one past a block of 256"),
          matrix(2, 513, "one past a block of 512"),
          matrix(2, 1023),
          matrix(3, 1024, "the widest allowed"),
          matrix(1031, 3, "more rows than a block has threads"),
          matrix(32, 1000).measured(),
          matrix(longest_side, 515, "the tallest allowed").large()};
}

std::vector<int> scanned_rows(std::vector<int> cells, int cols) {
  for (auto row = cells.begin(); row != cells.end(); row += cols) {
    std::partial_sum(row, row + cols, row);
  }
  return cells;
}

}  // namespace

TEST_CASE("scan_block") {
  for_each_case(rows_to_scan(), [](Case& test) {
    const int cols = test.shape.cols;
    // Short rows have sums that can be checked by eye. Long ones have sums too large for a float.
    const int largest = cols <= 8 ? 20 : INT_MAX / cols;
    const std::vector<int> in = test.random.ints(test.shape.count(), -largest / 2, largest);
    test.call<decltype(scan_block)>(input("in", in).as_matrix(cols),
                                    output("out", scanned_rows(in, cols)).as_matrix(cols),
                                    test.shape.rows, cols);
    test.require(scans::short_chains(500,
                                     "Give each row a block and each value a thread, and reuse "
                                     "the sums that other threads have made."));
    test.require(parallel_work());
    test.require(scans::parallel_within_blocks());
  });
  largest_case(matrix(longest_side, 1024), [](Case& test) {
    const int cells = test.shape.count();
    test.call<decltype(scan_block)>(vast_input<int>("in", cells), vast_output<int>("out", cells),
                                    test.shape.rows, test.shape.cols);
  });
}
