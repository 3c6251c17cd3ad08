/// @file
/// Sets of a warp's lanes, and the value that each lane holds in a register.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <utility>

namespace sim {

constexpr unsigned warp_size = 32;

/// Bit `n` stands for lane `n`.
using Lanes = std::uint32_t;
constexpr Lanes all_lanes = ~Lanes{0};

using LaneWords = std::array<std::uint32_t, warp_size>;

/// One register of a warp. Most values have 32 bits, so the halves lie apart and such work touches
/// only `low`. Bits above an operand's type are unspecified: every reader drops them.
struct alignas(64) LaneValues {
  /// One lane, to be read or assigned.
  struct Cell {
    LaneValues& values;
    unsigned lane;

    // NOLINTBEGIN(misc-unconventional-assign-operator,cppcoreguidelines-c-copy-assignment-signature)
    void operator=(std::uint64_t value) const {
      values.low[lane] = static_cast<std::uint32_t>(value);
      values.high[lane] = static_cast<std::uint32_t>(value >> 32);
    }
    // NOLINTEND(misc-unconventional-assign-operator,cppcoreguidelines-c-copy-assignment-signature)
    void operator|=(std::uint64_t bits) const { *this = *this | bits; }
    operator std::uint64_t() const { return std::as_const(values)[lane]; }
  };

  std::uint64_t operator[](unsigned lane) const {
    return std::uint64_t{high[lane]} << 32 | low[lane];
  }
  Cell operator[](unsigned lane) { return {*this, lane}; }
  void fill(std::uint64_t value) {
    low.fill(static_cast<std::uint32_t>(value));
    high.fill(static_cast<std::uint32_t>(value >> 32));
  }
  bool operator==(const LaneValues&) const = default;

  LaneWords low;
  LaneWords high;
};

constexpr Lanes lane_bit(unsigned lane) { return Lanes{1} << lane; }
constexpr bool has_lane(Lanes lanes, unsigned lane) { return ((lanes >> lane) & 1U) != 0; }
constexpr unsigned first_lane(Lanes lanes) { return std::countr_zero(lanes); }
constexpr unsigned lane_count(Lanes lanes) {
  return lanes == all_lanes ? warp_size : std::popcount(lanes);
}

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

}  // namespace sim
