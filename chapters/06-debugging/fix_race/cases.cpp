#include <algorithm>
#include <numeric>

#include "harness/cases.hpp"
#include "task.hpp"

using namespace harness;

namespace {

Shapes tables() {
  return {matrix(1, 1, "a single score"),
          matrix(1, 2),
          matrix(3, 4),
          matrix(2, 33, "one column past a warp"),
          matrix(33, 2, "tall and narrow"),
          matrix(2, 127, "one short of a block of 128"),
          matrix(2, 128, "one block of 128"),
          matrix(2, 129, "one past a block of 128"),
          matrix(31, 9, "scores that equal the mean").with("close"),
          matrix(5, 1031),
          matrix(1031, 7, "very tall"),
          matrix(1, 32'768, "the widest allowed"),
          matrix(40, 2003).measured(),
          matrix(515, longest_side, "the widest allowed").large(),
          matrix(longest_side, 515, "the tallest allowed").large()};
}

std::vector<int> counts_above_mean(const std::vector<int>& scores, int cols) {
  std::vector<int> counts;
  for (auto row = scores.begin(); row != scores.end(); row += cols) {
    const int total = std::accumulate(row, row + cols, 0);
    counts.push_back(
        std::count_if(row, row + cols, [&](int score) { return score * cols > total; }));
  }
  return counts;
}

}  // namespace

TEST_CASE("fix_race") {
  for_each_case(tables(), [](Case& test) {
    const int cols = test.shape.cols;
    const int lowest = test.shape.flavor == "close" ? 998 : 0;
    const std::vector<int> scores = test.random.ints(test.shape.count(), lowest, 1000);
    test.call<decltype(fix_race)>(input("scores", scores).as_matrix(cols),
                                  output("counts", counts_above_mean(scores, cols)),
                                  test.shape.rows, cols);
    test.require(parallel_work());
  });
  largest_case(matrix(longest_side, longest_side), [](Case& test) {
    const int cells = test.shape.count();
    test.call<decltype(fix_race)>(vast_input<int>("scores", cells),
                                  vast_output<int>("counts", test.shape.rows), test.shape.rows,
                                  test.shape.cols);
  });
}
