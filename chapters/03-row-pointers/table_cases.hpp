/// @file
/// What the cases of this chapter share.
#pragma once

#include <utility>
#include <vector>

#include "harness/cases.hpp"

namespace harness {

/// The common matrices, with other extremes: every row is an allocation, and allocations are
/// slow on either backend, so the longest rows are affordable but not the most.
inline Shapes table_shapes() {
  constexpr int many_rows = 2048;
  Shapes shapes = matrix_shapes();
  std::erase_if(shapes, [](const Shape& shape) { return shape.rows > many_rows; });
  return shapes + Shapes{matrix(4097, 3, "one row past whole blocks"),
                         matrix(1, 6145, "one column past whole blocks"),
                         matrix(2, 32'768, "the longest rows allowed"),
                         matrix(8193, 1, "one tall column").gpu_only()};
}

enum class Side { host, device };

/// Describes a call of `Function(a, b, c, rows, cols)` that must add two tables of rows.
template <class Function>
void call_table_sum(Case& test, Side side) {
  // Too large for a float to hold exactly, and small enough for no sum to overflow.
  constexpr int largest = 1'000'000'000;
  const int rows = test.shape.rows;
  const int cols = test.shape.cols;
  const std::vector<int> a = test.random.ints(test.shape.count(), -largest, largest);
  const std::vector<int> b = test.random.ints(test.shape.count(), -largest, largest);
  const auto table = [&](auto cells) {
    if (side == Side::host) cells = std::move(cells).on_host();
    return std::move(cells).as_rows(rows, cols);
  };
  test.call<Function>(table(input("a", a)), table(input("b", b)),
                      table(output("c", elementwise_sum(a, b))), rows, cols);
}

}  // namespace harness
