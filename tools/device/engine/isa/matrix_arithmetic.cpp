#include "engine/isa/matrix_arithmetic.hpp"

#include <algorithm>
#include <climits>
#include <cmath>

#include "engine/isa/float_formats.hpp"
#include "engine/isa/lanewise.hpp"

namespace sim {
namespace {

/// Terms are cut off this many bits below the largest exponent among them, and then added exactly.
constexpr int aligned_fraction_bits = 25;
constexpr int exponent_of_zero = -1000;

double two_to_the(int exponent) {
  return std::bit_cast<double>(static_cast<std::uint64_t>(exponent + 1023) << 52);
}

struct Term {
  double value;
  int exponent;  ///< As stored, so a subnormal number has that of the smallest normal one.
};

Term term_of(std::uint64_t bits, Type type) {
  const int exponent_bits = type == ptx::f16 ? 5 : 8;
  const int fraction_bits = type.bits - 1 - exponent_bits;
  const auto field = static_cast<int>((bits >> fraction_bits) & low_bits(exponent_bits));
  if (field == (1 << exponent_bits) - 1) return {float_value(bits, type), 0};
  const auto significand =
      static_cast<int>(bits & low_bits(fraction_bits)) + (field == 0 ? 0 : 1 << fraction_bits);
  if (significand == 0) return {0, exponent_of_zero};
  const int exponent = std::max(field, 1) + 1 - (1 << (exponent_bits - 1));
  const double magnitude = significand * two_to_the(exponent - fraction_bits);
  return {((bits >> (type.bits - 1)) & 1) != 0 ? -magnitude : magnitude, exponent};
}

/// A row of a or a column of b. The tail stays zero if it is shorter.
struct Factors {
  static constexpr unsigned most = 16;

  std::array<double, most> values;
  std::array<std::int16_t, most> exponents;
  bool is_finite;
};

Factors factors_of(const std::uint64_t* cells, unsigned step, unsigned count, Type type) {
  constexpr std::uint64_t dropped_by_tf32 = low_bits(13);
  Factors factors{{}, {}, true};
  factors.exponents.fill(exponent_of_zero);
  for (unsigned index = 0; index < count; ++index) {
    const Term term =
        term_of(cells[index * step] & ~(type == ptx::f32 ? dropped_by_tf32 : 0), type);
    factors.values[index] = term.value;
    factors.exponents[index] = static_cast<std::int16_t>(term.exponent);
    factors.is_finite &= std::isfinite(term.value);
  }
  return factors;
}

/// Products are exact, and are not normalised before they are aligned.
double aligned_sum(const Factors& a, const Factors& b, Term c, int lowest_exponent) {
  if (!a.is_finite || !b.is_finite || !std::isfinite(c.value)) {
    for (unsigned index = 0; index < Factors::most; ++index)
      c.value += a.values[index] * b.values[index];
    return c.value;
  }
  auto largest = static_cast<std::int16_t>(std::max(c.exponent, lowest_exponent));
  for (unsigned index = 0; index < Factors::most; ++index)
    largest = std::max<std::int16_t>(largest, a.exponents[index] + b.exponents[index]);
  const double scale = two_to_the(aligned_fraction_bits - largest);
  std::int32_t products = 0;  // Each is below 2^27.
  for (unsigned index = 0; index < Factors::most; ++index)
    products += static_cast<std::int32_t>(a.values[index] * b.values[index] * scale);
  return static_cast<double>(products + static_cast<std::int64_t>(c.value * scale)) *
         two_to_the(largest - aligned_fraction_bits);
}

/// Towards zero, except that too large a sum is infinite.
std::uint64_t truncated_to_float(double sum) {
  const auto nearest = static_cast<float>(sum);
  const bool went_outward = std::fabs(nearest) > std::fabs(sum) && std::fabs(sum) < 0x1p128;
  return float_bits(nearest) - (went_outward ? 1 : 0);
}

/// Adds `count` terms to each sum, from the term `first` on.
void add_products(const MatrixOperation& operation, const MatrixCells& a, const MatrixCells& b,
                  MatrixCells& sums, unsigned first, unsigned count) {
  const unsigned n = operation.b.cols;
  const unsigned k = operation.b.rows;
  const bool in_half = operation.c.type == ptx::f16 && operation.d.type == ptx::f16;
  std::array<Factors, warp_size> columns;
  for (unsigned col = 0; col < n; ++col)
    columns[col] = factors_of(&b[first * n + col], n, count, operation.b.type);
  for (unsigned row = 0; row < operation.a.rows; ++row) {
    const Factors factors = factors_of(&a[row * k + first], 1, count, operation.a.type);
    for (unsigned col = 0; col < n; ++col) {
      std::uint64_t& cell = sums[row * n + col];
      Term c = term_of(cell, operation.c.type);
      if (!in_half && operation.c.type == ptx::f16)
        c = term_of(round_to(c.value, ptx::f32), ptx::f32);
      const double sum = aligned_sum(factors, columns[col], c, in_half ? -21 : -133);
      cell = in_half ? round_to(sum, ptx::f16) : truncated_to_float(sum);
      if (in_half && cell == 0x8000) cell = 0;  // What underflows loses its sign.
      if (!in_half && operation.d.type == ptx::f16) cell = round_to(as_float(cell), ptx::f16);
    }
  }
}

}  // namespace

void multiply_matrices(const MatrixOperation& operation, const MatrixCells& a, const MatrixCells& b,
                       MatrixCells& sums, bool saturates) {
  const bool in_double = operation.a.type == ptx::f64;
  const unsigned n = operation.b.cols;
  const unsigned k = operation.b.rows;
  if (operation.a.type.is_float() && !in_double) {
    // Only `wmma` on tf32 takes two steps.
    const unsigned count = operation.a.type == ptx::f32 && n == 16 ? k / 2 : k;
    for (unsigned first = 0; first < k; first += count)
      add_products(operation, a, b, sums, first, count);
    return;
  }
  for (unsigned cell = 0; cell < operation.a.rows * n; ++cell) {
    std::uint64_t sum = widen(sums[cell], operation.c.type);
    for (unsigned step = 0; step < k; ++step) {
      const std::uint64_t left = widen(a[cell / n * k + step], operation.a.type);
      const std::uint64_t right = widen(b[step * n + cell % n], operation.b.type);
      sum = in_double ? round_to(std::fma(float_value(left, ptx::f64), float_value(right, ptx::f64),
                                          float_value(sum, ptx::f64)),
                                 ptx::f64)
                      : sum + left * right;
    }
    sums[cell] = saturates ? std::clamp<std::int64_t>(sum, INT_MIN, INT_MAX) : sum;
  }
}

}  // namespace sim
