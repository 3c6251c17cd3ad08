/// @file
/// Between the bits of PTX's floating-point types and `double`, which holds them all exactly.
#pragma once

#include <cstdint>

#include "engine/instruction.hpp"

namespace sim {

/// One of a pair, or the type itself.
constexpr Type element_of(Type type) { return type.paired ? Type{type.family, 16} : type; }

double float_value(std::uint64_t bits, Type type, bool flush_to_zero = false);
/// Rounds in the host's current mode.
std::uint64_t round_to(double value, Type type, bool flush_to_zero = false);
/// The nearest number to an infinity, and any other as it is.
std::uint64_t finite_bits(std::uint64_t bits, Type type);

/// The floats of 8 bits.
enum class Quarter : std::uint8_t { e4m3, e5m2 };
double quarter_value(std::uint64_t bits, Quarter format);
/// What is too large gives the largest finite number.
std::uint64_t round_to_quarter(double value, Quarter format);

/// Clamps to [0, 1]; NaN gives 0.
double saturated(double value);

}  // namespace sim
