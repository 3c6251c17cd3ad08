#include <algorithm>
#include <cmath>

#include "engine/isa/float_formats.hpp"
#include "engine/isa/instruction_set.hpp"
#include "engine/isa/lanewise.hpp"

namespace sim {
namespace {

using ops::Word;
enum ConversionMode : std::uint8_t {
  to_integral = 1,
  without_negatives = 2,
  stays_finite = 4,
  of_e5m2 = 8
};

Word highest_of(Type type) { return low_bits(type.is_signed() ? type.bits - 1 : type.bits); }
Word lowest_of(Type type) { return type.is_signed() ? ~highest_of(type) : 0; }

Word integer_to_integer(const Instruction& in, const Operands& x) {
  const Word value = widen(x[0], in.source_type);
  if (!in.saturate) return widen(value, in.type);
  if (in.source_type.is_signed() && static_cast<std::int64_t>(value) < 0) {
    return std::max(static_cast<std::int64_t>(value),
                    static_cast<std::int64_t>(lowest_of(in.type)));
  }
  return std::min(value, highest_of(in.type));
}

/// `.ftz` touches single precision only.
double source_value(const Instruction& in, Word bits) {
  return float_value(bits, in.source_type, in.flush_to_zero && in.source_type == ptx::f32);
}

double after_relu(const Instruction& in, double value) {
  return (in.mode & without_negatives) != 0 && value <= 0 ? 0 : value;
}

Word finish_float(const Instruction& in, double value) {
  if (in.saturate) value = saturated(value);
  const Word bits =
      round_to(after_relu(in, value), element_of(in.type), in.flush_to_zero && in.type == ptx::f32);
  return (in.mode & stays_finite) != 0 ? finite_bits(bits, element_of(in.type)) : bits;
}

Word integer_to_float(const Instruction& in, const Operands& x) {
  Word value = widen(x[0], in.source_type);
  // A double would round its last bits, of which a short float needs only to know if any is set.
  constexpr Word last_bits = low_bits(12);
  const bool is_negative = in.source_type.is_signed() && value >> 63 != 0;
  if (in.type.bits == 16 && (is_negative ? 0 - value : value) >> 53 != 0 &&
      (value & last_bits) != 0)
    value = (value & ~last_bits) | (last_bits / 2 + 1);
  const auto signed_value = static_cast<std::int64_t>(value);
  // Straight to float, since by way of double a 64-bit integer would be rounded twice.
  if (in.type == ptx::f32) {
    return finish_float(in, in.source_type.is_signed() ? static_cast<float>(signed_value)
                                                       : static_cast<float>(value));
  }
  return finish_float(in, in.source_type.is_signed() ? static_cast<double>(signed_value)
                                                     : static_cast<double>(value));
}

Word float_to_integer(const Instruction& in, const Operands& x) {
  const double value = std::nearbyint(source_value(in, x[0]));
  if (std::isnan(value)) {
    const bool is_wide = in.type.bits == 64 || in.source_type.bits == 64;
    return is_wide ? widen(Word{1} << (in.type.bits - 1), in.type) : 0;
  }
  const double past_highest = std::ldexp(1.0, std::bit_width(highest_of(in.type)));
  if (value >= past_highest) return highest_of(in.type);
  if (value <= (in.type.is_signed() ? -past_highest : 0)) return lowest_of(in.type);
  return value < 0 ? static_cast<Word>(static_cast<std::int64_t>(value)) : static_cast<Word>(value);
}

Word float_to_float(const Instruction& in, const Operands& x) {
  const double value = source_value(in, x[0]);
  const Word first = finish_float(in, (in.mode & to_integral) != 0 ? std::nearbyint(value) : value);
  return in.type.paired ? (first << 16) | finish_float(in, source_value(in, x[1])) : first;
}

/// A NaN keeps its payload.
Word bfloat_to_float(const Instruction& /*in*/, const Operands& x) {
  return (x[0] & low_bits(16)) << 16;
}

/// Keeps ten bits of the fraction, and rounds ties away from zero.
Word float_to_tf32(const Instruction& /*in*/, const Operands& x) {
  constexpr Word dropped = low_bits(13);
  return (x[0] + (std::isfinite(as_float(x[0])) ? dropped / 2 + 1 : 0)) & ~dropped;
}

/// The same, to the nearest even number or towards zero.
Word round_to_tf32(const Instruction& in, const Operands& x) {
  constexpr Word dropped = low_bits(13);
  const auto value = static_cast<float>(after_relu(in, as_float(x[0])));
  const Word bits = float_bits(value);
  const bool rounds = in.rounding == Rounding::nearest && std::isfinite(value);
  return (bits + (rounds ? dropped / 2 + (bits >> 13 & 1) : 0)) & ~dropped;
}

Quarter quarter_of(const Instruction& in) {
  return (in.mode & of_e5m2) != 0 ? Quarter::e5m2 : Quarter::e4m3;
}

/// From two floats or a pair of halves. The first goes to the upper byte.
Word floats_to_quarters(const Instruction& in, const Operands& x) {
  const auto rounded = [&](Word bits) {
    return round_to_quarter(after_relu(in, float_value(bits, element_of(in.type))), quarter_of(in));
  };
  return in.type.paired ? rounded(x[0] >> 16) << 8 | rounded(x[0])
                        : rounded(x[0]) << 8 | rounded(x[1]);
}

Word quarters_to_halves(const Instruction& in, const Operands& x) {
  return finish_float(in, quarter_value(x[0] >> 8, quarter_of(in))) << 16 |
         finish_float(in, quarter_value(x[0], quarter_of(in)));
}

std::uint8_t take_limits(Decoder& decoder) {
  return (decoder.take("relu") ? without_negatives : 0) |
         (decoder.take("satfinite") ? stays_finite : 0);
}

/// Those to 8 bits always say `.satfinite`, and those from 8 bits never do.
void decode_convert_quarters(Decoder& decoder, bool is_e5m2) {
  require(decoder.take("rn"));
  const std::uint8_t mode = take_limits(decoder) | (is_e5m2 ? of_e5m2 : 0);
  const Type wide = decoder.take_type();
  Instruction& instruction = (mode & stays_finite) != 0
                                 ? decoder.emit_plain(floats_to_quarters, wide, wide.paired ? 1 : 2)
                                 : decoder.emit_plain(quarters_to_halves, element_of(wide), 1);
  instruction.type = wide;
  instruction.mode = mode;
}

void decode_convert_to_tf32(Decoder& decoder) {
  require(decoder.take("f32"));
  if (decoder.take("rna")) {
    decoder.emit_plain(float_to_tf32, ptx::f32, 1);
    return;
  }
  Instruction& instruction = decoder.emit_plain(round_to_tf32, ptx::f32, 1);
  instruction.rounding = Rounding{decoder.take_one({"rn", "rz"})};
  instruction.mode = decoder.take("relu") ? without_negatives : 0;
}

void decode_convert(Decoder& decoder) {
  if (decoder.take("tf32")) return decode_convert_to_tf32(decoder);
  if (const auto quarter = decoder.take_any({"e4m3x2", "e5m2x2"}))
    return decode_convert_quarters(decoder, *quarter != 0);
  const Type to = decoder.take_type();
  const Type from = decoder.take_type();
  require(!from.paired);
  Scalar scalar = to.is_float() ? integer_to_float : integer_to_integer;
  if (from.is_float()) scalar = to.is_float() ? float_to_float : float_to_integer;

  Instruction& instruction = decoder.emit_plain(scalar, from, to.paired ? 2 : 1);
  instruction.type = to;
  const std::optional<std::uint8_t> integral = decoder.take_any({"rni", "rzi", "rmi", "rpi"});
  instruction.rounding =
      Rounding{integral ? *integral : decoder.take_any({"rn", "rz", "rm", "rp"}).value_or(0)};
  instruction.mode = (integral ? to_integral : 0) | take_limits(decoder);
  instruction.flush_to_zero = decoder.take("ftz");
  instruction.saturate = decoder.take("sat");
  const bool is_plain = !instruction.saturate && !instruction.flush_to_zero;
  const bool fills_register =
      decoder.symbol(decoder.operand(0)).value_or(Symbol{}).bytes == to.bytes();
  if (scalar == integer_to_float && is_plain && to == ptx::f32 && from.bits == 32 &&
      instruction.rounding == Rounding::nearest) {
    use(instruction, from.is_signed() ? Operator::float_of_s32 : Operator::float_of_u32);
  }
  if (scalar == float_to_integer && is_plain && fills_register && from == ptx::f32 &&
      to.bits == 32 && to.is_signed() && instruction.rounding == Rounding::zero) {
    use(instruction, Operator::truncate_f32);
  }
  if (from.family == ptx::Family::brain && to == ptx::f32 && is_plain && instruction.mode == 0)
    instruction.scalar = bfloat_to_float;
  if (scalar == float_to_float && fills_register && instruction.mode == 0 &&
      instruction.rounding == Rounding::nearest && !instruction.flush_to_zero) {
    if (from == ptx::f32 && to == ptx::f32 && instruction.saturate)
      use(instruction, Operator::saturate_f32);
    if (from == ptx::f16 && to == ptx::f32 && is_plain) use(instruction, Operator::float_of_f16);
    if (from == ptx::f32 && to == ptx::f16 && is_plain) use(instruction, Operator::half_of_f32);
  }
  if (scalar != integer_to_integer || instruction.saturate) return;

  instruction.flow = Flow::rearrange;
  if (from.bits == 32 && to.bits == 64) {
    use(instruction, from.is_signed() ? Operator::extend_s32 : Operator::extend_u32);
  } else if (to.bits >= 32 && to.bits <= from.bits && fills_register) {
    use(instruction, for_width(to.bits, Operator::copy_32, Operator::copy_64));
  } else if (const Type shorter = to.bits <= from.bits ? to : from;
             shorter.bits < 32 && (fills_register || to.bits <= from.bits)) {
    use(instruction, shorter.is_signed() ? Operator::extend_short_s : Operator::extend_short_u)
        .mode = shorter.bits;
  }
}

}  // namespace

OpcodeFamily conversions() { return {"Conversion", {{"cvt", decode_convert}}}; }

}  // namespace sim
