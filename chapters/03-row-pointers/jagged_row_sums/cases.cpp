#include <climits>
#include <numeric>
#include <string>

#include "harness/cases.hpp"
#include "task.hpp"

using namespace harness;

/// A table of `rows` rows, of which the longest has `longest` cells.
static Shape jagged(int rows, int longest) {
  return matrix(rows, longest)
      .labelled("rows = " + std::to_string(rows) + ", lengths up to " + std::to_string(longest));
}

/// Usually every third row is empty, starting from one that varies with the shape. A sparse table
/// leaves most rows empty, because each of the others is an allocation.
static bool is_empty_row(int row, const Shape& shape) {
  if (shape.flavor == "sparse") return row % 64 != 63;
  return row % 3 == shape.cols % 3;
}

/// The middle row has the full length, and the others are empty or have any length.
static std::vector<int> row_lengths(Case& test) {
  const Shape& shape = test.shape;
  std::vector<int> lengths(shape.rows);
  if (shape.flavor == "all-empty") return lengths;
  for (int row = 0; row < shape.rows; ++row) {
    if (!is_empty_row(row, shape)) lengths[row] = test.random.integer(1, shape.cols);
  }
  lengths[shape.rows / 2] = shape.cols;
  return lengths;
}

TEST_CASE("jagged_row_sums") {
  const Shapes small = {jagged(1, 1), jagged(1, 2), jagged(4, 3), jagged(3, 4),
                        jagged(5, 3).with("all-empty")};
  const Shapes long_rows = {jagged(2, 33), jagged(32, 64), jagged(7, 2051), jagged(3, 32'768)};
  const Shapes many_rows = {jagged(33, 4), jagged(257, 5), jagged(1025, 3),
                            jagged(32'768, 2).with("sparse")};
  const Shapes large = {jagged(1031, 131).measured(), jagged(1601, longest_side).large(),
                        jagged(longest_side, 1601).large()};

  for_each_case(small + long_rows + many_rows + large, [](Case& test) {
    const std::vector<int> lengths = row_lengths(test);
    std::vector<int> cells;
    std::vector<long long> sums;
    for (const int row_length : lengths) {
      const std::vector<int> row = test.random.ints(row_length, INT_MIN, INT_MAX);
      cells.insert(cells.end(), row.begin(), row.end());
      sums.push_back(std::accumulate(row.begin(), row.end(), 0LL));
    }
    test.call<decltype(jagged_row_sums)>(input("table", cells).as_rows(lengths),
                                         input("lengths", lengths).describing_layout(),
                                         output("sums", sums), test.shape.rows);
    test.require(parallel_work());
  });
  largest_case(jagged(longest_side, longest_side), [](Case& test) {
    const int rows = test.shape.rows;
    const std::vector<int> lengths(rows, test.shape.cols);
    test.call<decltype(jagged_row_sums)>(
        vast_input<int>("table", test.shape.count()).as_rows(lengths), input("lengths", lengths),
        vast_output<long long>("sums", rows), rows);
  });
}
