#include <cmath>
#include <string>

#include "harness/api/expected.hpp"
#include "harness/cases.hpp"
#include "task.hpp"

using namespace harness;

namespace {

constexpr int longest = 1024;

/// The case `PLANESxROWSxCOLS`. The harness knows two sizes, so the third is its flavour.
Shape sides(int planes, int rows, int cols, const std::string& note = "") {
  Shape shape = matrix(planes, rows);
  shape.flavor = std::to_string(cols);
  shape.name += 'x' + shape.flavor;
  shape.label = "planes = " + std::to_string(planes) + ", rows = " + std::to_string(rows) +
                ", cols = " + shape.flavor + (note.empty() ? "" : ", " + note);
  return shape;
}

Box box_of(const Shape& shape) { return {shape.rows, shape.cols, std::stoi(shape.flavor)}; }

Shapes shapes() {
  return {sides(1, 1, 1, "a single cell"),
          sides(1, 1, 2),
          sides(1, 2, 1),
          sides(2, 1, 1),
          sides(3, 3, 3, "one cell that touches no wall"),
          sides(3, 4, 5),
          sides(5, 4, 3),
          sides(2, 3, 33, "one column past a warp"),
          sides(2, 33, 3),
          sides(33, 2, 3),
          sides(8, 8, 64, "whole blocks"),
          sides(7, 7, 63, "one short of whole blocks"),
          sides(17, 9, 65, "one past whole blocks"),
          sides(24, 40, 64).measured(),
          sides(longest, 5, 35, "the most planes allowed").large(),
          sides(5, longest, 35, "the most rows allowed").large(),
          sides(5, 35, longest, "the most columns allowed").large(),
          sides(131, 137, 261).large()};
}

Expected diffused(const std::vector<float>& in, Box box, double rate) {
  const int plane_size = box.rows * box.cols;
  Expected expected;
  const float* here = in.data();
  for (int plane = 0; plane < box.planes; ++plane) {
    for (int row = 0; row < box.rows; ++row) {
      for (int col = 0; col < box.cols; ++col, ++here) {
        double flow = 0;
        double magnitudes = std::abs(*here);
        for (const int step : {plane > 0 ? -plane_size : 0, plane + 1 < box.planes ? plane_size : 0,
                               row > 0 ? -box.cols : 0, row + 1 < box.rows ? box.cols : 0,
                               col > 0 ? -1 : 0, col + 1 < box.cols ? 1 : 0}) {
          flow += rate * (1.0 * here[step] - *here);
          magnitudes += rate * (std::abs(here[step]) + std::abs(*here));
        }
        // Thirteen terms, added in any order, and a few roundings for the products.
        expected.add(*here + flow, 16 * 0x1p-24 * magnitudes);
      }
    }
  }
  return expected;
}

/// A thread for each cell loads 28 bytes, or 27.2 if it skips the walls. A line through four
/// planes loads 22, and a tile in shared memory about 8.
Budget neighbours_are_reused() {
  const Budget few_loads =
      at_most(24, {.title = "too many global loads",
                   .unit = "bytes loaded for each cell",
                   .advice = "Give each thread a line of cells through several planes. They are "
                             "each other's neighbours, so load each once, into a register.",
                   .count = &sim::Counters::global_load_bytes});
  return [=](Measurement run) {
    run.elements = run.output_cells;
    return few_loads(run);
  };
}

}  // namespace

TEST_CASE("heat_3d") {
  for_each_case(shapes(), [](Case& test) {
    const Box box = box_of(test.shape);
    const std::vector<float> in = test.random.floats(test.shape.count() * box.cols, -1000, 1000);
    const float rate = test.random.real(0.05F, 0.16F);
    test.call<decltype(heat_3d)>(input("in", in).as_matrix(box.cols),
                                 diffused(in, box, rate).as_output("out", box.cols), box, rate);
    test.require({own_kernels(), spread_over_threads(256, /*even_shares=*/32), coalesced_loads(2.5),
                  neighbours_are_reused()});
  });
  largest_case(sides(longest, longest, longest), [](Case& test) {
    const int cells = longest * longest * longest;
    test.call<decltype(heat_3d)>(vast_input<float>("in", cells), vast_output<float>("out", cells),
                                 box_of(test.shape), 0.1F);
  });
}
