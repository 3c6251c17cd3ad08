// The shapes, the reference and the budgets that matrix products share.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "harness/cases.hpp"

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

inline Shapes shapes() {
  return {product(1, 1, 1),
          product(1, 1, 2, "a dot product"),
          product(2, 3, 1),
          product(2, 3, 4),
          product(4, 3, 2),
          product(3, 4, 33, "k one past a tile"),
          product(16, 16, 16),
          product(15, 17, 31),
          product(17, 15, 17),
          product(32, 32, 64, "whole tiles"),
          product(33, 31, 65),
          product(63, 65, 15),
          product(64, 64, 32, "whole tiles"),
          product(65, 68, 36, "rows of whole float4s"),
          product(131, 67, 19, "primes"),
          product(67, 131, 9, "n past 128"),
          product(2, 1031, 3, "very wide"),
          product(1031, 2, 3, "very tall"),
          product(19, 18, 1031, "a long sum"),
          product(256, 256, 64, "whole tiles").measured(),
          product(389, 517, 263, "primes").gpu_only(),
          product(32'768, 5, 7).gpu_only(),
          product(5, 32'768, 7).gpu_only(),
          product(21, 23, 32'768).gpu_only()};
}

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

/// A metric's divisor is the cells of c, so dividing its count by k gives it per multiply-add.
inline Count per_multiply_add(const Shape& shape, const Count& count) {
  return [k = depth(shape), count](const sim::Counters& counters) { return count(counters) / k; };
}

/// Square tiles of side T fetch 8 / T bytes. Staging only one of the matrices fetches over 1.1.
inline std::vector<Budget> staged_in_tiles(const Shape& shape) {
  const Count fetched = [](const sim::Counters& c) { return 32.0 * c.global_load_sectors; };
  return {at_most(0.75, {.title = "too many global loads",
                         .unit = "bytes fetched from global memory per multiply-add",
                         .advice = "Stage tiles of both a and b in shared memory, 16 or more on a "
                                   "side, and load them with threadIdx.x running along a row.",
                         .count = per_multiply_add(shape, fetched)}),
          at_least(0.01, {.title = "too little use of shared memory",
                          .unit = "shared loads per multiply-add",
                          .advice = "This exercise is about taking the factors from tiles in "
                                    "__shared__ arrays.",
                          .count = per_multiply_add(shape, &sim::Counters::shared_load_lanes)})};
}

/// A patch of R x C cells for each thread reads (R + C) / (R C) floats: 1 for 2 x 2, more for any
/// single row or column, and 0.5 for 4 x 4.
inline Budget reuse_in_registers(const Shape& shape) {
  return [k = depth(shape)](const Measurement& run) -> std::optional<sim::Finding> {
    constexpr double most = 0.85;
    // A float4 is one load but four floats, so the busiest thread's bytes count too.
    double floats = 0;
    for (const sim::Launch& launch : run.launches) {
      floats += std::max<double>(launch.totals.shared_load_lanes,
                                 launch.shared_load_bytes.value / 4.0 * launch.storing_threads);
    }
    const double measured = floats / run.elements / k;
    if (measured <= most) return std::nullopt;
    return missed_budget(
        "too many shared loads", run.worst_line(&sim::Counters::shared_load_lanes),
        figure(measured) + " floats read from shared memory per multiply-add",
        "at most " + figure(most),
        "Give each thread several rows and several columns of c, such as 4 x 4, so "
        "that each float that it reads is used several times.");
  };
}

}  // namespace matmuls
