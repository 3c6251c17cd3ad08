#include "engine/isa/float_formats.hpp"

#include <algorithm>
#include <cfenv>
#include <cmath>

#include "engine/isa/lanewise.hpp"

namespace sim {
namespace {

struct Format {
  int fraction_bits;
  int lowest_exponent;  // Of a normal number.
  std::uint64_t sign;
  std::uint64_t infinity;
};

Format format_of(Type type) {
  if (type.bits == 64) return {52, -1022, 1ULL << 63, 0x7ffULL << 52};
  if (type.bits == 32) return {23, -126, 1ULL << 31, 0x7f800000};
  return type.family == ptx::Family::brain ? Format{7, -126, 0x8000, 0x7f80}
                                           : Format{10, -14, 0x8000, 0x7c00};
}

std::uint64_t without_subnormals(std::uint64_t bits, Type type) {
  const Format format = format_of(type);
  return (bits & format.infinity) == 0 ? bits & format.sign : bits;
}

double value_of_16_bits(std::uint64_t bits, const Format& format) {
  const auto exponent = static_cast<int>((bits & format.infinity) >> format.fraction_bits);
  const std::uint64_t fraction = bits & low_bits(format.fraction_bits);
  double magnitude = fraction == 0 ? HUGE_VAL : std::nan("");
  if ((bits & format.infinity) != format.infinity) {
    const std::uint64_t leading_one = exponent == 0 ? 0 : 1ULL << format.fraction_bits;
    magnitude =
        std::ldexp(static_cast<double>(leading_one + fraction),
                   std::max(exponent - 1, 0) + format.lowest_exponent - format.fraction_bits);
  }
  return (bits & format.sign) != 0 ? -magnitude : magnitude;
}

std::uint64_t round_to_short(double value, const Format& format) {
  if (std::isnan(value)) return 0x7fff;
  const std::uint64_t sign = std::signbit(value) ? format.sign : 0;
  if (std::isinf(value)) return sign | format.infinity;
  if (value == 0) return sign;
  const int exponent = std::max(std::ilogb(value), format.lowest_exponent);
  const double steps =
      std::fabs(std::nearbyint(std::ldexp(value, format.fraction_bits - exponent)));
  // A fraction that rounds up to a power of two carries into the exponent by itself.
  const std::uint64_t bits =
      (static_cast<std::uint64_t>(exponent - format.lowest_exponent) << format.fraction_bits) +
      static_cast<std::uint64_t>(steps);
  if (bits < format.infinity) return sign | bits;
  const int mode = std::fegetround();
  const bool rounds_outward = mode == FE_TONEAREST || mode == (sign != 0 ? FE_DOWNWARD : FE_UPWARD);
  return sign | (rounds_outward ? format.infinity : format.infinity - 1);
}

}  // namespace

double float_value(std::uint64_t bits, Type type, bool flush_to_zero) {
  if (flush_to_zero) bits = without_subnormals(bits, type);
  if (type.bits == 64) return std::bit_cast<double>(bits);
  return type.bits == 32 ? as_float(bits) : value_of_16_bits(bits, format_of(type));
}

std::uint64_t round_to(double value, Type type, bool flush_to_zero) {
  auto bits = std::bit_cast<std::uint64_t>(value);
  if (type.bits == 32) bits = float_bits(static_cast<float>(value));
  if (type.bits == 16) bits = round_to_short(value, format_of(type));
  return flush_to_zero ? without_subnormals(bits, type) : bits;
}

std::uint64_t finite_bits(std::uint64_t bits, Type type) {
  const Format format = format_of(type);
  return (bits & ~format.sign) == format.infinity ? bits - 1 : bits;
}

double quarter_value(std::uint64_t bits, Quarter format) {
  if (format == Quarter::e5m2) return float_value((bits & 0xff) << 8, ptx::f16);
  if ((bits & 0x7f) == 0x7f) return std::nan("");
  return 256 * float_value((bits & 0x80) << 8 | (bits & 0x7f) << 7, ptx::f16);
}

std::uint64_t round_to_quarter(double value, Quarter quarter) {
  if (std::isnan(value)) return 0x7f;
  // e4m3 has no infinity, and its one NaN follows its largest number.
  const Format format =
      quarter == Quarter::e4m3 ? Format{3, -6, 0x80, 0x7f} : Format{2, -14, 0x80, 0x7c};
  const std::uint64_t bits = round_to_short(value, format);
  return (bits & ~format.sign) == format.infinity ? bits - 1 : bits;
}

double saturated(double value) { return value > 0 ? std::min(value, 1.0) : 0.0; }

}  // namespace sim
