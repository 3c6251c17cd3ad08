/// @file
/// Cases of a transpose, `f(in, out, rows, cols)`.
#pragma once

#include <vector>

#include "harness/api/case.hpp"

namespace transposes {

using namespace harness;

inline std::vector<float> transposed(const std::vector<float>& in, int rows, int cols) {
  std::vector<float> out(in.size());
  for (int row = 0; row < rows; ++row) {
    for (int col = 0; col < cols; ++col) out[col * rows + row] = in[row * cols + col];
  }
  return out;
}

/// Describes the transpose of irregular floats.
template <class Function>
void describe(Case& test) {
  const int rows = test.shape.rows;
  const int cols = test.shape.cols;
  const std::vector<float> in = test.random.floats(test.shape.count());
  test.call<Function>(input("in", in).as_matrix(cols),
                      output("out", transposed(in, rows, cols)).as_matrix(rows), rows, cols);
  test.require(parallel_work());
}

template <class Function>
void largest() {
  largest_case(matrix(longest_side, longest_side), [](Case& test) {
    const int cells = test.shape.count();
    test.call<Function>(vast_input<float>("in", cells), vast_output<float>("out", cells),
                        test.shape.rows, test.shape.cols);
  });
}

}  // namespace transposes
