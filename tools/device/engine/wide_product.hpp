/// @file
/// The factors of a warpgroup's product, in the form that vector instructions sum quickest.
#pragma once

#include <array>
#include <cstdint>

namespace sim {

/// A cell's bits: a sign, an exponent and a fraction, from the top.
struct CellFormat {
  std::uint8_t exponent_bits;  ///< 0 for an integer.
  std::uint8_t fraction_bits;
  std::uint8_t dropped_bits = 0;  ///< Below those.
  bool has_infinity = true;       ///< If not, only the number with all bits set is a NaN.
  bool is_signed = true;
};

/// Step after step, with `longest` places for the lines of each.
struct WideFactor {
  static constexpr unsigned longest = 256;
  static constexpr unsigned deepest = 32;
  template <class Cell>
  using Cells = std::array<std::array<Cell, longest>, deepest>;

  alignas(64) Cells<std::uint32_t> bits;
  alignas(64) Cells<float> values;
  alignas(64) Cells<float> finite_values;     ///< With zeros for the others.
  alignas(64) Cells<std::int16_t> exponents;  ///< As stored, and far below all others for a zero.
  unsigned lines = 0;
  unsigned depth = 0;
  bool is_finite = true;
  bool is_moderate = true;  ///< Any product of such cells is a normal float.
};

/// How the terms of a sum are cut off before they are added exactly.
struct SumRule {
  int aligned_bits;     ///< Kept below the largest exponent among them,
  int least_exponent;   ///< which is taken to be at least this.
  int normal_exponent;  ///< That of the accumulator's smallest normal number.
  int result_bits;      ///< Of the fraction of a float result.
};

/// One row of a product.
struct WideSums {
  alignas(64) std::array<float, WideFactor::longest> floats;  ///< Before, and truncated after.
  alignas(64) std::array<double, WideFactor::longest> exact;
};

}  // namespace sim
