#include "half_cases.hpp"
#include "task.hpp"

using namespace halves;

namespace {

constexpr double epsilon = 1e-5;

Shapes shapes() {
  return {matrix(1, 8, "a single pack"),
          matrix(3, 16),
          matrix(2, 248, "one pack short of a warp's"),
          matrix(2, 256, "a pack for each lane of a warp"),
          matrix(2, 264, "one pack past a warp's"),
          flavored(matrix(3, 40), "large", "values whose squares no half can hold"),
          flavored(matrix(3, 40), "tiny", "a mean square as small as the 1e-5"),
          flavored(matrix(3, 40), "zeros", "rows of zeros"),
          matrix(67, 24, "tall and narrow"),
          matrix(3, 1032),
          matrix(3, 2056),
          matrix(2, 8200, "one pack past those of the largest block"),
          flavored(matrix(2, 5120), "outlier", "one value of each row far above the others"),
          matrix(2, longest_side, "the widest allowed"),
          matrix(16, 4096).measured(),
          matrix(67, longest_side).large(),
          matrix(longest_side, 40, "the tallest allowed").large()};
}

std::vector<float> row_for(Case& test) {
  const std::string& flavor = test.shape.flavor;
  const int cols = test.shape.cols;
  float size = test.random.real(0.5F, 8);
  if (flavor == "large") size = 60'000;
  if (flavor == "tiny") size = 0.005F;
  if (flavor == "zeros") size = 0;
  std::vector<float> row = test.random.floats(cols, -size, size / 2);
  if (flavor == "outlier") row[cols - test.random.integer(1, 8)] = 2000;
  return row;
}

void normalize(const float* row, const float* gain, int cols, Results& results) {
  double squares = 0;
  for (int col = 0; col < cols; ++col) squares += 1.0 * row[col] * row[col];
  const double scale = 1 / std::sqrt(squares / cols + epsilon);
  // The sum has a rounding for each square, and its root halves their effect.
  const double relative = (cols / 2.0 + 16) * float_roundoff + half_roundoff;
  for (int col = 0; col < cols; ++col) {
    const double value = row[col] * scale * gain[col];
    results.add(value, relative * std::fabs(value) + 2 * least_half_error);
  }
}

}  // namespace

TEST_CASE("rms_norm") {
  for_each_case(shapes(), [](Case& test) {
    const int rows = test.shape.rows;
    const int cols = cols_in_multiples_of(8, test);
    std::vector<float> all_rows;
    for (int row = 0; row < rows; ++row) {
      const std::vector<float> cells = row_for(test);
      all_rows.insert(all_rows.end(), cells.begin(), cells.end());
    }
    const Cells in(all_rows);
    const Cells gain(test.random.floats(cols, -2, 2));
    Results results;
    for (int row = 0; row < rows; ++row) {
      normalize(&in.floats[row * cols], gain.floats.data(), cols, results);
    }
    test.call<decltype(rms_norm)>(in.as_input("in", cols), gain.as_input("gain"),
                                  results.as_output("out", cols), rows, cols);
    test.require(parallel_work());
    test.require({wide_loads(), wide_stores(), coalesced_loads(1.5), coalesced_stores(1.5)});
  });
  largest_case(matrix(longest_side, longest_side), [](Case& test) {
    const int cells = test.shape.count();
    test.call<decltype(rms_norm)>(
        vast_input("in", cells, Half(1)), vast_input("gain", test.shape.cols, Half(1)),
        vast_output<Half>("out", cells), test.shape.rows, test.shape.cols);
  });
}
