/// @file
/// The two ways to run an operation on a warp. Common operations get a loop of their own, which
/// the compiler vectorises; the rest share one loop that calls `Instruction::scalar`.
#pragma once

#include <bit>
#include <cstdint>

#include "engine/grid.hpp"

namespace sim {

/// `Operation` runs on idle lanes too, so it must be harmless on any bits.
template <auto Operation>
void lanewise(Warp& warp, const Instruction& instruction, Lanes lanes) {
  const std::uint64_t* a = warp.source(instruction, 0).data();
  const std::uint64_t* b = warp.source(instruction, 1).data();
  const std::uint64_t* c = warp.source(instruction, 2).data();
  LaneValues spare;
  LaneValues& result = warp.result(instruction);
  std::uint64_t* out = lanes == all_lanes ? result.data() : spare.data();
#ifndef __clang__
#pragma GCC ivdep
#endif
  for (unsigned lane = 0; lane < warp_size; ++lane)
    out[lane] = Operation(a[lane], b[lane], c[lane]);
  if (lanes != all_lanes) copy_lanes(result, spare, lanes);
}

/// Runs in the instruction's rounding mode.
void lane_by_lane(Warp& warp, const Instruction& instruction, Lanes lanes);
void broadcast(LaneValues& result, std::uint64_t value, Lanes lanes);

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
inline Word copy(Word a, Word /*b*/, Word /*c*/) { return a; }
inline Word add(Word a, Word b, Word /*c*/) { return a + b; }
inline Word bit_and(Word a, Word b, Word /*c*/) { return a & b; }
inline Word bit_or(Word a, Word b, Word /*c*/) { return a | b; }
inline Word bit_xor(Word a, Word b, Word /*c*/) { return a ^ b; }
inline Word select(Word a, Word b, Word c) { return b ^ ((a ^ b) & (0 - (c & 1))); }

}  // namespace ops
}  // namespace sim
