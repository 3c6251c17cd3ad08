/// @file
/// Sets of a warp's lanes, and the value that each lane holds in a register.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace sim {

constexpr unsigned warp_size = 32;

/// Bit `n` stands for lane `n`.
using Lanes = std::uint32_t;
constexpr Lanes all_lanes = ~Lanes{0};

/// One register of a warp. Bits above an operand's type are unspecified: every reader drops them.
using LaneValues = std::array<std::uint64_t, warp_size>;

constexpr Lanes lane_bit(unsigned lane) { return Lanes{1} << lane; }
constexpr bool has_lane(Lanes lanes, unsigned lane) { return ((lanes >> lane) & 1U) != 0; }
constexpr unsigned first_lane(Lanes lanes) { return std::countr_zero(lanes); }
unsigned lane_count(Lanes lanes);

constexpr std::uint64_t low_bits(unsigned count) {
  return count >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << count) - 1;
}

/// `for (unsigned lane : EachLane{lanes})`, lowest first.
struct EachLane {
  Lanes left;

  [[nodiscard]] EachLane begin() const { return *this; }
  [[nodiscard]] static EachLane end() { return {0}; }
  unsigned operator*() const { return first_lane(left); }
  void operator++() { left &= left - 1; }
  bool operator==(const EachLane&) const = default;
};

/// The lanes in which a predicate holds.
Lanes true_lanes(const LaneValues& predicate);
void copy_lanes(LaneValues& to, const LaneValues& from, Lanes lanes);

}  // namespace sim
