#include <algorithm>
#include <climits>

#include "harness/api/budget_parts.hpp"
#include "harness/cases.hpp"
#include "task.hpp"

using namespace harness;
using sim::Counters;

namespace {

// Few rows, since a block sorts a whole tile however short its row is.
Shapes rows_to_sort() {
  return {matrix(1, 1, "a single cell"),
          matrix(1, 5),
          matrix(3, 2),
          matrix(2, 33, "one past a warp"),
          matrix(2, 257, "one past a block of 256").with("extremes"),
          matrix(2, 300, "values from 0 to 15").with("narrow"),
          matrix(2, 40, "equal values").with("equal"),
          matrix(1, 1023),
          matrix(2, 1024, "the widest allowed"),
          matrix(16, 1000).measured(),
          matrix(16'411, 1023, "past 2^24 cells").large()};
}

std::vector<int> values_for(Case& test) {
  const int count = test.shape.count();
  if (count < 10) return test.random.ints(count, -99, 99);
  if (test.shape.flavor == "narrow") return test.random.ints(count, 0, 15);
  if (test.shape.flavor == "equal") return test.random.ints(count, -7, -7);
  std::vector<int> values = test.random.ints(count, INT_MIN, INT_MAX);
  // Padding that is merely large sorts before these.
  if (test.shape.flavor == "extremes") {
    for (int& value : values)
      value = (value < 0 ? INT_MIN : INT_MAX - 2) + test.random.integer(0, 2);
  }
  return values;
}

std::vector<int> sorted_rows(std::vector<int> cells, int cols) {
  for (int* row = cells.data(); row != cells.data() + cells.size(); row += cols) {
    std::sort(row, row + cols);
  }
  return cells;
}

/// Two neighbouring values for each thread move 2 bytes for each that is used, and four move 4.
Budget coalesced(const char* title, const Count& moved, const Count& used) {
  return at_most(1.6, {.title = title,
                       .unit = "bytes moved for each byte used",
                       .advice = "In a blocked arrangement, neighbouring threads' items lie apart. "
                                 "Load and store striped, or choose an algorithm that transposes.",
                       .count = moved,
                       .per = used});
}

/// Comparing each value with all the others, or swapping neighbours, takes 1,000 or more.
Budget not_quadratic() {
  return at_most(600, {.title = "too much shared memory traffic",
                       .unit = "shared loads and stores per value",
                       .advice = "This sort's work grows with the square of the row. Let "
                                 "cub::BlockRadixSort or cub::BlockMergeSort do it.",
                       .count = parts::shared_accesses});
}

}  // namespace

TEST_CASE("cub_sort_rows") {
  for_each_case(rows_to_sort(), [](Case& test) {
    const int cols = test.shape.cols;
    const std::vector<int> in = values_for(test);
    test.call<decltype(cub_sort_rows)>(input("in", in).as_matrix(cols),
                                       output("out", sorted_rows(in, cols)).as_matrix(cols),
                                       test.shape.rows, cols);
    test.require(parallel_work());
    test.require(
        {loaded_bytes_per_element_at_most(12), not_quadratic(),
         coalesced("uncoalesced loads", parts::loaded_sector_bytes, &Counters::global_load_bytes),
         coalesced("uncoalesced stores", parts::stored_sector_bytes,
                   &Counters::global_store_bytes)});
  });
  largest_case(matrix(longest_side, 1024), [](Case& test) {
    const int cells = test.shape.count();
    test.call<decltype(cub_sort_rows)>(vast_input<int>("in", cells), vast_output<int>("out", cells),
                                       test.shape.rows, test.shape.cols);
  });
}
