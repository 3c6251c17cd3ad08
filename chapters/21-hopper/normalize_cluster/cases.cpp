#include <cmath>

#include "harness/cases.hpp"
#include "task.hpp"

using namespace harness;

namespace {

constexpr int most_rows = 16'384;
constexpr int longest_row = 65'536;

Shapes shapes() {
  return {matrix(1, 4),
          matrix(3, 132, "one float4 past a warp's"),
          matrix(2, 1028, "one float4 past a block's"),
          matrix(9, 40, "more rows than a cluster has blocks"),
          matrix(2, 8196, "one float4 past a cluster's"),
          matrix(3, 40).with("zeros").labelled("3 x 40, the middle row all zeros"),
          matrix(1, 65'532).with("spike").labelled("1 x 65,532, the last cell by far the largest"),
          matrix(2, longest_row, "the widest allowed").measured(),
          matrix(515, 50'000).gpu_only(),
          matrix(67, longest_row).large(),
          matrix(1031, 36).large()};
}

/// Rows differ widely in size, so that one row's sum is of no use to another.
std::vector<float> row_for(Case& test, int row) {
  const bool is_zero = test.shape.flavor == "zeros" && row == 1;
  const float size = is_zero ? 0 : std::pow(10.0F, test.random.real(-2, 2));
  std::vector<float> cells = test.random.floats(test.shape.cols, -1, 1);
  for (float& cell : cells) cell *= size;
  cells.front() = -size;
  if (test.shape.flavor == "spike") cells.back() = 1000;
  return cells;
}

/// Adding one by one, the worst order, is off by about `sqrt(cols) / 3` roundings, and the root
/// halves that. After a spike, though, the small squares may all be rounded the same way.
double relative_error(const Shape& shape) {
  const double roundings = shape.flavor == "spike" ? shape.cols / 2.0 : 2 * std::sqrt(shape.cols);
  return (16 + roundings) * 0x1p-24;
}

Budget blocks_talk(const Shape& shape) {
  return at_least(1, {.title = "no use of distributed shared memory",
                      .unit = "accesses to another block's shared memory per row",
                      .advice = "Give each row to a cluster, and let its blocks exchange their "
                                "sums through map_shared_rank.",
                      .count = [cols = shape.cols](const sim::Counters& counters) {
                        return 1.0 * counters.remote_shared_requests * cols;
                      }});
}

Budget reads_once() {
  return at_most(5, {.title = "the row is read twice",
                     .unit = "bytes loaded from global memory per cell",
                     .advice = "Keep each thread's cells in registers or in shared memory until "
                               "the row's sum is known.",
                     .count = &sim::Counters::global_load_bytes});
}

}  // namespace

TEST_CASE("normalize_cluster") {
  for_each_case(shapes(), [](Case& test) {
    const int cols = test.shape.cols;
    std::vector<float> in;
    std::vector<float> out;
    for (int row = 0; row < test.shape.rows; ++row) {
      const std::vector<float> cells = row_for(test, row);
      double squares = 0;
      for (const double cell : cells) squares += cell * cell;
      const double scale = squares > 0 ? 1 / std::sqrt(squares) : 0;
      in.insert(in.end(), cells.begin(), cells.end());
      for (const float cell : cells) out.push_back(static_cast<float>(cell * scale));
    }
    test.call<decltype(normalize_cluster)>(
        input("in", in).as_matrix(cols),
        output("out", out).as_matrix(cols).within({.relative = relative_error(test.shape)}),
        test.shape.rows, cols);
    test.require(parallel_work());
    test.require({blocks_talk(test.shape), reads_once(), local_bytes_at_most(64),
                  coalesced_loads(1.5), coalesced_stores(1.5)});
  });
  largest_case(matrix(most_rows, longest_row), [](Case& test) {
    const int cells = test.shape.count();
    test.call<decltype(normalize_cluster)>(vast_input<float>("in", cells, 1),
                                           vast_output<float>("out", cells), most_rows,
                                           longest_row);
  });
}
