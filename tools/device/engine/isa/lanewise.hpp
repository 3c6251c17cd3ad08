/// @file
/// How an operation that is not among the common ones is run: by `Instruction::scalar`, for each
/// lane.
#pragma once

#include <bit>
#include <cstdint>

#include "engine/grid.hpp"

namespace sim {

/// Runs in the instruction's rounding mode.
void lane_by_lane(Warp& warp, const Instruction& instruction, Lanes lanes);

/// The value of `type` in the low bits, widened to 64 bits according to its sign.
constexpr std::uint64_t widen(std::uint64_t value, Type type) {
  const unsigned spare = 64 - type.bits;
  return type.is_signed() ? static_cast<std::int64_t>(value << spare) >> spare
                          : value & low_bits(type.bits);
}

inline float as_float(std::uint64_t bits) {
  return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
}
/// A GPU has one single-precision NaN.
inline std::uint64_t float_bits(float value) {
  const auto bits = std::bit_cast<std::uint32_t>(value);
  return (bits & 0x7fffffffU) > 0x7f800000U ? 0x7fffffffU : bits;
}

namespace ops {

using Word = std::uint64_t;

}  // namespace ops
}  // namespace sim
