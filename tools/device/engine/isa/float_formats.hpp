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
/// Clamps to [0, 1]; NaN gives 0.
double saturated(double value);

}  // namespace sim
