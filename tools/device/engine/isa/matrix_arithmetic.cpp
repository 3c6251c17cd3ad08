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

constexpr int factor_fraction_bits = 10;
constexpr int sum_fraction_bits = 23;

/// An exponent is as stored, so a subnormal number has that of the smallest normal one. Returns
/// whether all are finite.
/// @param kept_bits of the fraction. Those of a tf32 factor that lie beyond are dropped.
bool split(const MatrixCells& cells, unsigned count, Type type, int kept_bits, MatrixTerms& terms) {
  const int exponent_bits = type == ptx::f16 ? 5 : 8;
  const int fraction_bits = type.bits - 1 - exponent_bits;
  const int highest_field = (1 << exponent_bits) - 1;
  const int up = std::max(kept_bits - fraction_bits, 0);
  const int down = std::max(fraction_bits - kept_bits, 0);
  int infinities = 0;
  for (unsigned cell = 0; cell < count; ++cell) {
    const auto bits = static_cast<std::uint32_t>(cells[cell]);
    const auto field = static_cast<int>(bits >> fraction_bits) & highest_field;
    const auto fraction = static_cast<int>(bits & ((1U << fraction_bits) - 1));
    const int magnitude = (fraction + (field == 0 ? 0 : 1 << fraction_bits)) << up >> down;
    const int sign = -static_cast<int>((bits >> (type.bits - 1)) & 1);
    terms.significands[cell] = (magnitude ^ sign) - sign;
    terms.exponents[cell] =
        magnitude == 0 ? exponent_of_zero : std::max(field, 1) - highest_field / 2;
    infinities += field == highest_field ? 1 : 0;
  }
  return infinities == 0;
}

double plain_sum(const MatrixOperation& operation, const MatrixCells& a, const MatrixCells& b,
                 ProductShape shape, unsigned cell) {
  const std::uint64_t kept = operation.a.type == ptx::f32 ? ~low_bits(13) : low_bits(64);
  double sum = 0;
  for (unsigned step = shape.first; step < shape.end; ++step) {
    sum += float_value(a[cell / shape.n * shape.k + step] & kept, operation.a.type) *
           float_value(b[step * shape.n + cell % shape.n] & kept, operation.b.type);
  }
  return sum;
}

/// Towards zero, except that too large a sum is infinite.
std::uint64_t truncated_to_float(double sum) {
  const auto nearest = static_cast<float>(sum);
  const bool went_outward = std::fabs(nearest) > std::fabs(sum) && std::fabs(sum) < 0x1p128;
  return float_bits(nearest) - (went_outward ? 1 : 0);
}

/// Products are exact, and are not normalised before they are aligned.
void add_products(const MatrixOperation& operation, const MatrixCells& a, const MatrixCells& b,
                  MatrixCells& sums, ProductShape shape) {
  const unsigned cells = shape.m * shape.n;
  const bool in_half = operation.c.type == ptx::f16 && operation.d.type == ptx::f16;
  const Type sum_type = in_half ? ptx::f16 : ptx::f32;
  for (unsigned cell = 0; operation.c.type != sum_type && cell < cells; ++cell)
    sums[cell] = round_to(float_value(sums[cell], operation.c.type), sum_type);
  MatrixTerms left;
  MatrixTerms right;
  MatrixTerms old;
  MatrixTerms products;
  bool is_finite = split(a, shape.m * shape.k, operation.a.type, factor_fraction_bits, left);
  is_finite &= split(b, shape.k * shape.n, operation.b.type, factor_fraction_bits, right);
  is_finite &= split(sums, cells, sum_type, sum_fraction_bits, old);
  for (unsigned cell = 0; cell < cells; ++cell)
    products.exponents[cell] = std::max(old.exponents[cell], in_half ? -21 : -133);
  vector_unit.add_aligned_products(left, right, shape, products);

  for (unsigned cell = 0; cell < cells; ++cell) {
    const int largest = products.exponents[cell];
    const int magnitude = std::abs(old.significands[cell])
                              << (aligned_fraction_bits - sum_fraction_bits) >>
                          std::min(largest - old.exponents[cell], 31);
    const std::int64_t total = std::int64_t{products.significands[cell]} +
                               (old.significands[cell] < 0 ? -magnitude : magnitude);
    double sum = static_cast<double>(total) * two_to_the(largest - aligned_fraction_bits);
    if (!is_finite) {
      const double plain =
          plain_sum(operation, a, b, shape, cell) + float_value(sums[cell], sum_type);
      if (!std::isfinite(plain)) sum = plain;
    }
    std::uint64_t result = in_half ? round_to(sum, ptx::f16) : truncated_to_float(sum);
    if (in_half && result == 0x8000) result = 0;  // What underflows loses its sign.
    sums[cell] = operation.d.type != sum_type ? round_to(as_float(result), ptx::f16) : result;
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
      add_products(operation, a, b, sums, {operation.a.rows, n, k, first, first + count});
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
