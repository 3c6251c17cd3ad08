/// @file
/// What the cases of this chapter share.
#pragma once

#include <vector>

#include "harness/cases.hpp"

namespace harness {

/// The common matrices, and long sides. 6,145 is one past a multiple of every usual block size,
/// even when threads take pairs, so it catches a grid that is one element short. A grid of fixed
/// size does not cover the longest sides allowed.
inline Shapes chapter_shapes() {
  return matrix_shapes() + large_matrices() +
         Shapes{matrix(1, 6145, "one column past whole blocks"),
                matrix(6145, 1, "one row past whole blocks"),
                matrix(1, 32'768, "the longest row allowed"),
                matrix(32'768, 1, "the longest column allowed")};
}

/// Blocks of 16 x 16 move 1 byte for each that they use if x runs along a row, and 4 if it runs
/// down a column. Unaligned rows, narrow blocks and adjacent pairs cost honest answers about 2.
inline std::vector<Budget> warps_along_rows() { return {coalesced_loads(3), coalesced_stores(3)}; }

template <class Function>
void largest_matrix_sum() {
  largest_case(matrix(longest_side, longest_side), [](Case& test) {
    const int cells = test.shape.count();
    test.call<Function>(vast_input<float>("a", cells), vast_input<float>("b", cells),
                        vast_output<float>("c", cells), test.shape.rows, test.shape.cols);
  });
}

/// Describes a call of `Function(a, b, c, rows, cols)` that must add two matrices.
template <class Function>
void call_matrix_sum(Case& test) {
  const int cols = test.shape.cols;
  const std::vector<float> a = test.random.floats(test.shape.count());
  const std::vector<float> b = test.random.floats(test.shape.count());
  test.call<Function>(input("a", a).as_matrix(cols), input("b", b).as_matrix(cols),
                      output("c", elementwise_sum(a, b)).as_matrix(cols), test.shape.rows, cols);
}

}  // namespace harness
