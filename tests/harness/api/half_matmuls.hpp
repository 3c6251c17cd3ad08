/// @file
/// Cases of a product of 16-bit floats, `f(a, b, c, m, n, k)`: `c[m][n]` is `a[m][k]` times the
/// transpose of `b[n][k]`. It is summed in float, and rounded once to the nearest `Cell`.
///
/// The inputs have so few bits that a float holds every partial sum exactly. So every order of
/// adding gives the same result, on tensor cores too, and no tolerance is needed. One that allowed
/// for rounding at every step would let a long sum lose whole tiles.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <vector>

#include "harness/api/matmuls.hpp"

namespace half_matmuls {

using namespace harness;
using matmuls::depth;
using matmuls::per_multiply_add;
using matmuls::product;

/// Random numbers from -1 to 1, in the finest steps for which a sum of `k` products fits the 24
/// bits of a float. They stay so when they are rounded, or when a row is scaled by a power of two.
inline std::vector<float> exactly_summable(Random& random, std::size_t count, int k) {
  const int bits_of_k = std::bit_width(static_cast<unsigned>(k - 1));
  const int steps = 1 << std::max((24 - bits_of_k) / 2, 0);
  std::vector<float> values(count);
  for (float& value : values) value = static_cast<float>(random.integer(-steps, steps)) / steps;
  return values;
}

/// The dot product of every row of `a` with every row of `b`, where a row has `k` cells.
template <class Sum, class Factor>
std::vector<Sum> dot_products(const std::vector<Factor>& a, const std::vector<Factor>& b, int k) {
  std::vector<Sum> sums;
  for (const Factor* left = a.data(); left != a.data() + a.size(); left += k) {
    for (const Factor* right = b.data(); right != b.data() + b.size(); right += k) {
      Sum sum = 0;
      for (int step = 0; step < k; ++step) sum += static_cast<Sum>(left[step]) * right[step];
      sums.push_back(sum);
    }
  }
  return sums;
}

/// Describes the product of these matrices, which have the case's shape and are exactly summable.
/// `Result` is the type of c's cells.
template <class Function, class Cell = Half, class Result = Cell>
void describe(Case& test, const std::vector<float>& a, const std::vector<float>& b) {
  const int k = depth(test.shape);
  const std::vector<Cell> left = converted<Cell>(a);
  const std::vector<Cell> right = converted<Cell>(b);
  const std::vector<float> c =
      dot_products<float>(converted<float>(left), converted<float>(right), k);
  test.call<Function>(input("a", left).as_matrix(k), input("b", right).as_matrix(k),
                      output("c", converted<Result>(c)).as_matrix(test.shape.cols), test.shape.rows,
                      test.shape.cols, k);
  test.require(parallel_work());
}

/// The same, for random matrices.
template <class Function, class Cell = Half, class Result = Cell>
void describe(Case& test) {
  const int k = depth(test.shape);
  const std::vector<float> a = exactly_summable(test.random, test.shape.rows * k, k);
  const std::vector<float> b = exactly_summable(test.random, test.shape.cols * k, k);
  describe<Function, Cell, Result>(test, a, b);
}

template <class Function, class Cell = Half, class Result = Cell>
void largest(const Shape& shape = product(longest_side, longest_side, longest_side)) {
  largest_case(shape, [](Case& test) {
    const std::size_t m = test.shape.rows;
    const std::size_t n = test.shape.cols;
    const int k = depth(test.shape);
    test.call<Function>(vast_input<Cell>("a", m * k), vast_input<Cell>("b", n * k),
                        vast_output<Result>("c", m * n), m, n, k);
  });
}

}  // namespace half_matmuls
