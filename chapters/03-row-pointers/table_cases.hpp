/// @file
/// What the cases of this chapter share.
#pragma once

#include <utility>
#include <vector>

#include "harness/cases.hpp"

namespace harness {

enum class Side { host, device };

/// The common matrices, with other extremes. Every row is an allocation, and from the host each
/// takes several calls, so a large table there has only a quarter of the rows that are allowed.
inline Shapes table_shapes(Side side) {
  constexpr int many_rows = 2048;
  Shapes shapes = matrix_shapes();
  std::erase_if(shapes, [](const Shape& shape) { return shape.rows > many_rows; });
  Shapes large = large_matrices();
  if (side == Side::host) large.back() = matrix(8209, 2053, "past 2^24 cells").large();
  return shapes + large +
         Shapes{matrix(4097, 3, "one row past whole blocks"),
                matrix(1, 6145, "one column past whole blocks"),
                matrix(2, 32'768, "the longest rows allowed")};
}

template <class Function, class... Cells>
void call_with_tables(Case& test, Side side, Cells... tables) {
  const auto table = [&](auto cells) {
    if (side == Side::host) cells = std::move(cells).on_host();
    return std::move(cells).as_rows(test.shape.rows, test.shape.cols);
  };
  test.call<Function>(table(std::move(tables))..., test.shape.rows, test.shape.cols);
}

/// Describes a call of `Function(a, b, c, rows, cols)` that must add two tables of rows.
template <class Function>
void call_table_sum(Case& test, Side side) {
  // Too large for a float to hold exactly, and small enough for no sum to overflow.
  constexpr int largest = 1'000'000'000;
  const std::vector<int> a = test.random.ints(test.shape.count(), -largest, largest);
  const std::vector<int> b = test.random.ints(test.shape.count(), -largest, largest);
  call_with_tables<Function>(test, side, input("a", a), input("b", b),
                             output("c", elementwise_sum(a, b)));
}

template <class Function>
void largest_table_sum(Side side) {
  largest_case(matrix(longest_side, longest_side), [side](Case& test) {
    const int cells = test.shape.count();
    call_with_tables<Function>(test, side, vast_input<int>("a", cells), vast_input<int>("b", cells),
                               vast_output<int>("c", cells));
  });
}

}  // namespace harness
