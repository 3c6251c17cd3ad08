/// @file
/// Cases of a matrix product, `f(a, b, c, m, n, k)`.
#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "harness/api/case.hpp"

namespace matmuls {

using namespace harness;

/// The case `MxNxK`. Its rows and columns are those of c, and its flavor holds k.
inline Shape product(int m, int n, int k, const std::string& note = "") {
  Shape shape = matrix(m, n);
  shape.flavor = std::to_string(k);
  shape.name += 'x' + shape.flavor;
  shape.label = "m = " + std::to_string(m) + ", n = " + std::to_string(n) +
                ", k = " + shape.flavor + (note.empty() ? "" : ", " + note);
  return shape;
}

inline int depth(const Shape& shape) { return std::stoi(shape.flavor); }

/// Describes the product of these two matrices, which have the case's shape.
template <class Function>
void describe(Case& test, const std::vector<float>& a, const std::vector<float>& b) {
  const int m = test.shape.rows;
  const int n = test.shape.cols;
  const int k = depth(test.shape);
  // Each product and each partial sum rounds once, by at most 2^-24 of the sum of magnitudes. That
  // bounds the error in any order of adding; twice as much also allows for truncation.
  const double error_per_magnitude = (k + 1) * 0x1p-23;
  std::vector<float> c(test.shape.count());
  std::vector<double> tolerances(c.size());
  const float* left = a.data();
  const float* right = b.data();
  for (int row = 0; row < m; ++row) {
    for (int col = 0; col < n; ++col) {
      double sum = 0;
      double magnitude = 0;
      for (int step = 0; step < k; ++step) {
        const double term = static_cast<double>(left[row * k + step]) * right[step * n + col];
        sum += term;
        magnitude += std::fabs(term);
      }
      c[row * n + col] = static_cast<float>(sum);
      tolerances[row * n + col] = error_per_magnitude * magnitude;
    }
  }
  test.call<Function>(input("a", a).as_matrix(k), input("b", b).as_matrix(n),
                      output("c", c).as_matrix(n).within_each(tolerances), m, n, k);
  test.require(parallel_work());
}

/// The same, for irregular floats from -1 to 1.
template <class Function>
void describe(Case& test) {
  const int k = depth(test.shape);
  const std::vector<float> a = test.random.floats(test.shape.rows * k, -1, 1);
  const std::vector<float> b = test.random.floats(k * test.shape.cols, -1, 1);
  describe<Function>(test, a, b);
}

template <class Function>
void largest() {
  largest_case(product(longest_side, longest_side, longest_side), [](Case& test) {
    const int cells = test.shape.count();
    test.call<Function>(vast_input<float>("a", cells), vast_input<float>("b", cells),
                        vast_output<float>("c", cells), longest_side, longest_side, longest_side);
  });
}

/// A metric's divisor is the cells of c, so dividing its count by k gives it per multiply-add.
inline Count per_multiply_add(const Shape& shape, const Count& count) {
  return [k = depth(shape), count](const sim::Counters& counters) { return count(counters) / k; };
}

}  // namespace matmuls
