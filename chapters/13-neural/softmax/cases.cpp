#include <algorithm>
#include <cmath>

#include "neural_cases.hpp"
#include "task.hpp"

using namespace harness;
using neural::with_data;

namespace {

Shapes shapes() {
  Shapes all = neural::row_shapes();
  for (const Shape& size : {matrix(1, 3), matrix(3, 300)}) {
    all.push_back(with_data(size, "large", "logits near 1,000, whose exp overflows"));
    all.push_back(with_data(size, "negative", "logits near -1,000, whose exp is zero"));
  }
  return all + Shapes{with_data(matrix(9, 70), "mixed", "rows of very different sizes"),
                      with_data(matrix(5, 100), "wide", "logits from -200 to 200"),
                      with_data(matrix(5, 300), "wide-negative", "logits from -500 to -100"),
                      with_data(matrix(3, 70), "equal", "rows of equal logits"),
                      with_data(matrix(4, 70), "extreme", "logits from -10,000 to 10,000"),
                      with_data(matrix(12, 1100), "spikes", "two logits far above the rest")};
}

float level_of(Case& test, int row) {
  const std::string& flavor = test.shape.flavor;
  if (flavor == "large") return 1000;
  if (flavor == "negative") return -1000;
  if (flavor == "wide-negative") return -300;
  if (flavor == "equal") return test.random.real(-500, 500);
  if (flavor == "mixed") return static_cast<float>(row % 3 - 1) * test.random.real(5000, 9990);
  return 0;
}

float spread_of(const std::string& flavor) {
  if (flavor == "equal") return 0;
  if (flavor == "extreme") return 10'000;
  return flavor.starts_with("wide") ? 200 : 4;
}

std::vector<float> logits_for(Case& test) {
  const int cols = test.shape.cols;
  const float spread = spread_of(test.shape.flavor);
  std::vector<float> logits;
  for (int row = 0; row < test.shape.rows; ++row) {
    const float level = level_of(test, row);
    std::vector<float> cells = test.random.floats(cols, level - spread, level + spread);
    // Any shift gives the right result on other data. Here a maximum that misses these overflows.
    if (test.shape.flavor == "spikes") {
      const int col = row == 0 ? cols - 2 : test.random.integer(0, cols - 2);
      cells[col] += 150;
      cells[col + 1] += 150;
    }
    logits.insert(logits.end(), cells.begin(), cells.end());
  }
  return logits;
}

/// In roundings, relative to the result: one for each term of the sum, and as many again for
/// rescaling it online. An exponent `x` loses up to `4|x|` in a subtraction and `__expf`, and the
/// logits may be scaled for `exp2f` before the maximum is taken off.
double roundings(int cols, double logit, double highest) {
  return 64 + 2.0 * cols + 6 * (highest - logit) + 6 * std::abs(highest);
}

Expected softmax_of(const std::vector<float>& logits, int cols) {
  constexpr double may_be_zero = 1e-37;
  Expected expected;
  for (const float* row = logits.data(); row != logits.data() + logits.size(); row += cols) {
    const double highest = *std::max_element(row, row + cols);
    double sum = 0;
    for (int col = 0; col < cols; ++col) sum += std::exp(row[col] - highest);
    for (int col = 0; col < cols; ++col) {
      const double share = std::exp(row[col] - highest) / sum;
      expected.add(share,
                   share * roundings(cols, row[col], highest) * neural::roundoff + may_be_zero);
    }
  }
  return expected;
}

}  // namespace

TEST_CASE("softmax") {
  for_each_case(shapes(), [](Case& test) {
    const int cols = test.shape.cols;
    const std::vector<float> logits = logits_for(test);
    test.call<decltype(softmax)>(input("logits", logits).as_matrix(cols),
                                 softmax_of(logits, cols).as_output("out", cols), test.shape.rows,
                                 cols);
    test.require(neural::threads_share_each_row());
  });
  largest_case(matrix(longest_side, longest_side), [](Case& test) {
    const int cells = test.shape.count();
    test.call<decltype(softmax)>(vast_input<float>("logits", cells),
                                 vast_output<float>("out", cells), test.shape.rows,
                                 test.shape.cols);
  });
}
