/// @file
/// The products of `wgmma`. These are plain loops along a row, which the compiler vectorises.
/// `vectors.cpp` includes this once for each instruction set.

namespace sim::HWY_NAMESPACE {
namespace {

constexpr S32 exponent_of_nothing = -1000;
constexpr S32 moderate_exponent = 40;

HWY_INLINE float float_power(S32 exponent) {
  return __builtin_bit_cast(float, static_cast<U32>(exponent + 127) << 23);
}
HWY_INLINE double double_power(S32 exponent) {
  return __builtin_bit_cast(double, static_cast<std::uint64_t>(exponent + 1023) << 52);
}
void read_wide_cells(WideFactor& factor, CellFormat format, bool is_negated) {
  const U32 fraction_bits = format.fraction_bits;
  const U32 dropped_bits = format.dropped_bits;
  const U32 sign_bit = format.exponent_bits + fraction_bits;
  const U32 highest_field = (1U << format.exponent_bits) - 1;
  const U32 fraction_mask = (1U << fraction_bits) - 1;
  const U32 first_non_finite =
      highest_field << fraction_bits | (format.has_infinity ? 0 : fraction_mask);
  const U32 first_nan = first_non_finite + (format.has_infinity ? 1 : 0);
  const auto bias = static_cast<S32>(highest_field / 2);
  const float unit = float_power(-static_cast<S32>(fraction_bits));
  const U32 flip = is_negated ? 1 : 0;
  const std::size_t lines = factor.lines;
  U32 has_non_finite = 0;
  U32 has_extreme = 0;
  for (std::size_t step = 0; step < factor.depth; ++step) {
    for (std::size_t line = 0; line < lines; ++line) {
      const U32 bits = factor.bits[step][line] >> dropped_bits;
      const U32 magnitude = bits & ((1U << sign_bit) - 1);
      const auto field = static_cast<S32>(magnitude >> fraction_bits);
      const S32 exponent = (field == 0 ? 1 : field) - bias;
      const U32 significand =
          (magnitude & fraction_mask) | ((fraction_mask + 1) & ones_if(field != 0));
      const U32 sign = ((bits >> sign_bit) ^ flip) << 31;
      const U32 finite = ones_if(magnitude < first_non_finite);
      const U32 zero = ones_if(magnitude == 0);
      const float size =
          static_cast<float>(static_cast<S32>(significand)) * unit * float_power(exponent);
      const U32 value = (__builtin_bit_cast(U32, size) | sign) & finite;
      const U32 otherwise = sign | 0x7f800000 | (ones_if(magnitude >= first_nan) >> 1);
      factor.values[step][line] = __builtin_bit_cast(float, value | (otherwise & ~finite));
      factor.finite_values[step][line] = __builtin_bit_cast(float, value);
      factor.exponents[step][line] =
          static_cast<std::int16_t>((exponent & ~zero) | (exponent_of_nothing & zero));
      has_non_finite |= ~finite;
      has_extreme |= magnitude & ones_if(static_cast<U32>(exponent + moderate_exponent) >
                                         2 * moderate_exponent);
    }
  }
  factor.is_finite = has_non_finite == 0;
  factor.is_moderate = has_extreme == 0;
}

template <class Cell>
using WideRow = std::array<Cell, WideFactor::longest>;
constexpr unsigned steps_at_once = 8;

/// Scaled so, a product's whole part is what is kept of it. `Real` holds each product exactly.
template <class Real>
HWY_INLINE void add_scaled_products(const WideFactor& a, unsigned row, const WideFactor& b,
                                    const WideRow<Real>& __restrict scales,
                                    WideRow<S32>& __restrict totals) {
  const std::size_t cols = b.lines;
  for (std::size_t first = 0; first < b.depth; first += steps_at_once) {
    for (std::size_t col = 0; col < cols; ++col) {
      S32 total = first == 0 ? 0 : totals[col];
#pragma GCC unroll 8
      for (std::size_t step = 0; step < steps_at_once; ++step) {
        total += static_cast<S32>(Real{a.finite_values[first + step][row]} *
                                  b.finite_values[first + step][col] * scales[col]);
      }
      totals[col] = total;
    }
  }
}

HWY_INLINE void find_largest_exponents(const WideFactor& a, unsigned row, const WideFactor& b,
                                       const SumRule rule, const WideRow<float>& sums,
                                       WideRow<std::int16_t>& __restrict largest) {
  const std::size_t cols = b.lines;
  for (std::size_t col = 0; col < cols; ++col) {
    const U32 magnitude = __builtin_bit_cast(U32, sums[col]) & 0x7fffffff;
    const S32 stored = static_cast<S32>(magnitude >> 23) - 127;
    const S32 exponent = stored > rule.normal_exponent ? stored : rule.normal_exponent;
    largest[col] = static_cast<std::int16_t>(magnitude == 0 ? rule.least_exponent : exponent);
  }
  for (std::size_t first = 0; first < b.depth; first += steps_at_once) {
    for (std::size_t col = 0; col < cols; ++col) {
      std::int16_t most = largest[col];
#pragma GCC unroll 8
      for (std::size_t step = 0; step < steps_at_once; ++step) {
        const auto exponent = static_cast<std::int16_t>(a.exponents[first + step][row] +
                                                        b.exponents[first + step][col]);
        most = exponent > most ? exponent : most;
      }
      largest[col] = most;
    }
  }
}

void add_wide_products(const WideFactor& a, unsigned row, const WideFactor& b, const SumRule rule,
                       WideSums& __restrict sums) {
  const std::size_t cols = b.lines;
  alignas(64) WideRow<std::int16_t> largest;
  alignas(64) WideRow<S32> totals;
  find_largest_exponents(a, row, b, rule, sums.floats, largest);
  if (a.is_moderate && b.is_moderate) {
    // Below this, all products are zero.
    constexpr S32 least = -2 * moderate_exponent;
    alignas(64) WideRow<float> scales;
    for (std::size_t col = 0; col < cols; ++col)
      scales[col] = float_power(rule.aligned_bits - (largest[col] > least ? largest[col] : least));
    add_scaled_products(a, row, b, scales, totals);
  } else {
    alignas(64) WideRow<double> scales;
    for (std::size_t col = 0; col < cols; ++col)
      scales[col] = double_power(rule.aligned_bits - largest[col]);
    add_scaled_products(a, row, b, scales, totals);
  }

  const std::uint64_t kept = ~std::uint64_t{0} << (52 - rule.result_bits);
  const U32 kept_of_float = ~U32{0} << (23 - rule.result_bits);
  for (std::size_t col = 0; col < cols; ++col) {
    const U32 old = __builtin_bit_cast(U32, sums.floats[col]);
    const bool is_finite = (old & 0x7fffffff) < 0x7f800000;
    const S32 shift = rule.aligned_bits - largest[col];
    const double own = __builtin_bit_cast(float, is_finite ? old : 0) * double_power(shift);
    const double sum =
        (static_cast<double>(totals[col]) + static_cast<S32>(own)) * double_power(-shift);
    const auto cut = __builtin_bit_cast(double, __builtin_bit_cast(std::uint64_t, sum) & kept);
    // Only a subnormal result can still be rounded here, and too large a one is infinite.
    const auto nearest = static_cast<float>(cut);
    const U32 bits = __builtin_bit_cast(U32, nearest);
    const U32 went_outward = __builtin_fabs(nearest) > __builtin_fabs(cut) ? 1 : 0;
    const U32 truncated = bits - ((bits & 0x7fffffff) < 0x7f800000 ? went_outward : 0);
    sums.exact[col] = sum;
    const U32 non_finite = (old & 0x7fffffff) > 0x7f800000 ? 0x7fffffff : old;
    const U32 result = is_finite ? (truncated & kept_of_float) : non_finite;
    sums.floats[col] = __builtin_bit_cast(float, result);
  }
}

}  // namespace
}  // namespace sim::HWY_NAMESPACE
