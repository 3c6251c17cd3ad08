#include "half_cases.hpp"
#include "task.hpp"

using namespace halves;

namespace {

constexpr int most_rows = 16'384;

Shapes shapes() {
  return {matrix(1, 8, "a single pack"),
          matrix(2, 8),
          matrix(3, 24),
          matrix(2, 256, "a pack for each lane of a warp"),
          matrix(2, 264, "one pack past a warp's"),
          flavored(matrix(3, 40), "large", "gates whose exp overflows, of both signs"),
          flavored(matrix(3, 40), "negative", "only negative gates and values"),
          matrix(259, 8, "tall and narrow"),
          matrix(3, 2056, "one pack past those of a block of 256"),
          matrix(2, 8200, "one pack past those of the largest block"),
          matrix(12, 4096).measured(),
          matrix(35, longest_side, "the widest allowed").large(),
          matrix(most_rows, 72, "the tallest allowed").large()};
}

std::vector<float> cells_for(Case& test) {
  const int count = 2 * test.shape.count();
  if (test.shape.flavor == "large") return test.random.floats(count, -200, 200);
  return test.random.floats(count, -8, test.shape.flavor == "negative" ? 0 : 8);
}

}  // namespace

TEST_CASE("gated_activation") {
  for_each_case(shapes(), [](Case& test) {
    const int rows = test.shape.rows;
    const int cols = cols_in_multiples_of(8, test);
    const Cells in(cells_for(test));
    Results results;
    for (int row = 0; row < rows; ++row) {
      const float* cells = &in.floats[row * 2 * cols];
      for (int col = 0; col < cols; ++col) {
        const double gate = cells[col];
        const double value = cells[cols + col];
        const double silu = gate / (1 + std::exp(-gate));
        // The roundings of the floats are far below a second one to half. A sigmoid that is taken
        // as 1 less another number, or from tanh, is off by a few roundings of that 1.
        const double error = 2 * half_roundoff * std::fabs(silu) + least_half_error +
                             4 * float_roundoff * std::fabs(gate);
        results.add(silu * value, error * std::fabs(value));
      }
    }
    test.call<decltype(gated_activation)>(in.as_input("in", 2 * cols),
                                          results.as_output("out", cols), rows, cols);
    const std::string fuse = "Keep the silu in a register, and multiply it by the value at once.";
    test.require(parallel_work());
    test.require({stored_bytes_at_most(3, "cell", fuse), loaded_bytes_at_most(5, "cell", fuse),
                  wide_loads(), wide_stores(), coalesced_loads(1.5), coalesced_stores(1.5)});
  });
  largest_case(matrix(most_rows, longest_side), [](Case& test) {
    const int cells = test.shape.count();
    test.call<decltype(gated_activation)>(vast_input<Half>("in", 2 * cells),
                                          vast_output<Half>("out", cells), most_rows, longest_side);
  });
}
