#include <algorithm>
#include <cmath>

#include "neural_cases.hpp"
#include "task.hpp"

using namespace harness;
using neural::with_data;

namespace {

constexpr double epsilon = 1e-5;

Shapes shapes() {
  Shapes all = neural::row_shapes();
  for (const Shape& size : {matrix(1, 4), matrix(4, 24), matrix(8, 300), matrix(6, 1100)}) {
    all.push_back(with_data(size, "offset", "a large mean beside a small variance"));
  }
  return all + Shapes{with_data(matrix(3, 40), "tiny", "a variance as small as the 1e-5"),
                      with_data(matrix(3, 40), "flat", "rows of equal values")};
}

std::vector<float> row_for(Case& test) {
  const std::string& flavor = test.shape.flavor;
  const int cols = test.shape.cols;
  if (flavor == "tiny") return test.random.floats(cols, -0.005F, 0.005F);
  if (flavor == "offset") {
    const float level = test.random.real(1000, 1999) * (test.random.integer(0, 1) == 0 ? 1 : -1);
    return test.random.floats(cols, level - 1, level + 1);
  }
  const float level = test.random.real(-3, 3);
  const float spread = flavor == "flat" ? 0 : test.random.real(1, 5);
  return test.random.floats(cols, level - spread, level + spread);
}

/// How far a float mean may be off, in roundings of the row's largest value. Adding one by one,
/// the worst order, is off by `sqrt(cols) / 3` in the root mean square, and this is over six times
/// that. The strict bound, `cols / 2`, would let the wrong variance through on long rows.
double roundings_of_mean(int cols) { return 16 + 2 * std::sqrt(cols); }

void normalize(const std::vector<float>& row, const std::vector<float>& gain,
               const std::vector<float>& bias, Expected& expected) {
  const int cols = static_cast<int>(row.size());
  double mean = 0;
  double largest = 0;
  for (const double value : row) {
    mean += value / cols;
    largest = std::max(largest, std::abs(value));
  }
  double variance = 0;
  for (const double value : row) variance += (value - mean) * (value - mean) / cols;
  const double scale = 1 / std::sqrt(variance + epsilon);

  // The mean's error shifts every result. In Welford's method it also reaches the variance, which
  // stretches them. One more stands for the roundings of the squares, the root and the products.
  const double shift = roundings_of_mean(cols) * neural::roundoff * (largest * scale + 1);
  for (int col = 0; col < cols; ++col) {
    const double normal = (row[col] - mean) * scale;
    const double error = shift * (1 + std::abs(normal));
    expected.add(normal * gain[col] + bias[col],
                 error * std::abs(gain[col]) + 4 * neural::roundoff * std::abs(bias[col]));
  }
}

}  // namespace

TEST_CASE("layer_norm") {
  for_each_case(shapes(), [](Case& test) {
    const int cols = test.shape.cols;
    const std::vector<float> gain = test.random.floats(cols, 0.5F, 2);
    const std::vector<float> bias = test.random.floats(cols, -1, 1);
    std::vector<float> in;
    Expected expected;
    for (int row = 0; row < test.shape.rows; ++row) {
      const std::vector<float> cells = row_for(test);
      in.insert(in.end(), cells.begin(), cells.end());
      normalize(cells, gain, bias, expected);
    }
    test.call<decltype(layer_norm)>(input("in", in).as_matrix(cols), input("gain", gain),
                                    input("bias", bias), expected.as_output("out", cols),
                                    test.shape.rows, cols);
    test.require(neural::threads_share_each_row());
  });
  largest_case(matrix(longest_side, longest_side), [](Case& test) {
    const int cells = test.shape.count();
    test.call<decltype(layer_norm)>(
        vast_input<float>("in", cells), vast_input<float>("gain", test.shape.cols, 1),
        vast_input<float>("bias", test.shape.cols), vast_output<float>("out", cells),
        test.shape.rows, test.shape.cols);
  });
}
