#include <algorithm>

#include "engine/isa/float_formats.hpp"
#include "engine/isa/instruction_set.hpp"
#include "engine/isa/lanewise.hpp"

namespace sim {
namespace {

using ops::Word;
__extension__ using Exact = __int128;
__extension__ using UnsignedExact = unsigned __int128;

Exact exact(Word value, Type type) {
  const Word wide = widen(value, type);
  return type.is_signed() ? Exact{static_cast<std::int64_t>(wide)} : Exact{wide};
}

Word clamp_to_s32(Exact value) {
  return static_cast<Word>(std::clamp<Exact>(value, INT32_MIN, INT32_MAX));
}

Word multiply_add_high(const Instruction& in, const Operands& x) {
  const auto product = static_cast<UnsignedExact>(exact(x[0], in.type)) * exact(x[1], in.type);
  const auto high = static_cast<Word>(product >> in.type.bits);
  return in.saturate ? clamp_to_s32(exact(high, in.type) + exact(x[2], in.type)) : high + x[2];
}

/// The sum or difference with a carry in, and its carry out in the bit above the type. As on the
/// hardware, which nvcc relies on, a subtraction adds the complement: its carry means "no borrow".
UnsignedExact carried(const Instruction& in, const Operands& x) {
  const UnsignedExact a = x[0] & low_bits(in.type.bits);
  return a + ((in.mode != 0 ? ~x[1] : x[1]) & low_bits(in.type.bits)) + (x[2] & 1);
}

void emit_with_carry(Decoder& decoder, Type type, Source a, Source b, bool subtracts) {
  const Slot carry = decoder.builder().carry_register();
  const Source carry_in =
      decoder.opcode().ends_with('c') ? Source{carry, 1} : decoder.constant(subtracts ? 1 : 0);
  const Slot sum = decoder.temporary();
  const Scalar low = [](const Instruction& in, const Operands& x) {
    return static_cast<Word>(carried(in, x));
  };
  const Scalar out = [](const Instruction& in, const Operands& x) {
    return static_cast<Word>(carried(in, x) >> in.type.bits) & 1;
  };
  decoder.emit(low, type, sum, {a, b, carry_in}).mode = subtracts ? 1 : 0;
  if (decoder.take("cc")) decoder.emit(out, type, carry, {a, b, carry_in}).mode = subtracts ? 1 : 0;
  emit_copy(decoder, decoder.result(), {sum, type.bits});
}

Type take_integer_type(Decoder& decoder) {
  const Type type = decoder.take_type();
  require(!type.is_float() && type.bits >= 16);
  return type;
}

/// For pairs of 16 bits, and for `.relu`, which the mode tells.
template <Scalar Work>
Word for_each_element(const Instruction& in, const Operands& x) {
  const Type type = element_of(in.type);
  Word result = 0;
  for (unsigned shift = 0; shift < in.type.bits; shift += type.bits) {
    // Widened, the elements compare as numbers of the whole type do.
    const Word element = Work(in, {widen(x[0] >> shift, type), widen(x[1] >> shift, type)});
    if (in.mode == 0 || exact(element, type) > 0)
      result |= (element & low_bits(type.bits)) << shift;
  }
  return result;
}

Word integer_sum(const Instruction& /*in*/, const Operands& x) { return x[0] + x[1]; }

void decode_add_or_subtract(Decoder& decoder) {
  const Type type = take_integer_type(decoder);
  const bool subtracts = decoder.opcode().starts_with("sub");
  if (type.paired) {
    require(decoder.opcode() == "add");
    decoder.emit_plain(for_each_element<integer_sum>, type, 2);
  } else if (decoder.opcode().ends_with('c') || decoder.has("cc")) {
    emit_with_carry(decoder, type, decoder.source(1, type), decoder.source(2, type), subtracts);
  } else if (decoder.take("sat")) {
    const Scalar saturating = [](const Instruction& in, const Operands& x) {
      return clamp_to_s32(exact(x[0], in.type) + (in.mode != 0 ? -1 : 1) * exact(x[1], in.type));
    };
    decoder.emit_plain(saturating, type, 2).mode = subtracts ? 1 : 0;
  } else {
    decoder
        .emit_plain(subtracts ? for_width(type.bits, Operator::subtract_32, Operator::subtract_64)
                              : for_width(type.bits, Operator::add_32, Operator::add_64),
                    type, 2)
        .flow = Flow::carry;
  }
}

/// If the operand is a power of two that is written out, and positive as 32 bits.
std::optional<std::uint8_t> exponent_of(const ptx::Operand& operand) {
  const bool is_power = operand.kind == ptx::Operand::Kind::integer && operand.value < 1U << 31 &&
                        std::has_single_bit(operand.value);
  return is_power ? std::optional<std::uint8_t>(std::countr_zero(operand.value)) : std::nullopt;
}

/// `mul` is `mad` with nothing to add.
void decode_multiply(Decoder& decoder) {
  enum Part : std::uint8_t { low, high, wide };
  const auto part = Part{decoder.take_one({"lo", "hi", "wide"})};
  const Type type = take_integer_type(decoder);
  require(part != wide || type.bits <= 32);
  const Type sum_type{type.family,
                      static_cast<std::uint8_t>(part == wide ? 2 * type.bits : type.bits)};
  const Source a = decoder.source(1, type);
  const Source b = decoder.source(2, type);
  const Source addend = decoder.opcode() == "mul" ? Source{} : decoder.source(3, sum_type);
  const bool carries = decoder.opcode() == "madc" || decoder.has("cc");
  const Source c = carries ? Source{} : addend;
  const Slot result = carries ? decoder.temporary() : decoder.result();

  if (part == high) {
    Instruction& instruction = decoder.emit(multiply_add_high, type, result, {a, b, c});
    instruction.saturate = decoder.take("sat");
    if (type.bits == 32 && !instruction.saturate) {
      use(instruction,
          type.is_signed() ? Operator::multiply_add_high_s32 : Operator::multiply_add_high_u32);
    }
  } else if (part == wide && type.bits == 16) {
    decoder.emit(
        type.is_signed() ? Operator::multiply_add_wide_s16 : Operator::multiply_add_wide_u16, type,
        result, {a, b, c});
  } else if (part == low) {
    const Operator operation =
        for_width(type.bits, Operator::multiply_add_32, Operator::multiply_add_64);
    decoder.emit(operation, type, result, {a, b, c}).flow = Flow::carry;
  } else {
    Instruction& instruction = decoder.emit(
        type.is_signed() ? Operator::multiply_add_wide_s32 : Operator::multiply_add_wide_u32, type,
        result, {a, b, c});
    instruction.flow = type.is_signed() ? Flow::compute : Flow::carry;
    if (const std::optional<std::uint8_t> exponent = exponent_of(decoder.operand(2))) {
      use(instruction, type.is_signed() ? Operator::scaled_add_s32 : Operator::scaled_add_u32)
          .mode = *exponent;
    }
  }
  if (carries) emit_with_carry(decoder, type, {result, type.bits}, addend, false);
}

void decode_multiply_24(Decoder& decoder) {
  const std::uint8_t is_high = decoder.take_one({"lo", "hi"});
  const Scalar scalar = [](const Instruction& in, const Operands& x) {
    const Type factor{in.type.family, 24};
    return ((widen(x[0], factor) * widen(x[1], factor)) >> (in.mode != 0 ? 16 : 0)) + x[2];
  };
  decoder.emit_plain(scalar, take_integer_type(decoder), decoder.opcode() == "mad24" ? 3 : 2).mode =
      is_high;
}

/// PTX leaves division by zero open; these are the results of an H200.
template <bool Remainder>
Word divide(const Instruction& in, const Operands& x) {
  const Word a = widen(x[0], in.type);
  const Word b = widen(x[1], in.type);
  if (b == 0) return Remainder ? a : ~Word{0};
  if (!in.type.is_signed()) return Remainder ? a % b : a / b;
  if (b == ~Word{0}) return Remainder ? 0 : 0 - a;  // The host traps on the lowest value over -1.
  const auto signed_a = static_cast<std::int64_t>(a);
  const auto signed_b = static_cast<std::int64_t>(b);
  return Remainder ? signed_a % signed_b : signed_a / signed_b;
}

Word minimum(const Instruction& in, const Operands& x) {
  return exact(x[0], in.type) < exact(x[1], in.type) ? x[0] : x[1];
}
Word maximum(const Instruction& in, const Operands& x) {
  return exact(x[0], in.type) > exact(x[1], in.type) ? x[0] : x[1];
}
Word negate(const Instruction& /*in*/, const Operands& x) { return 0 - x[0]; }
Word absolute(const Instruction& in, const Operands& x) {
  return exact(x[0], in.type) < 0 ? 0 - x[0] : x[0];
}
Word add_absolute_difference(const Instruction& in, const Operands& x) {
  return maximum(in, x) - minimum(in, x) + x[2];
}

/// `-G` keeps the `/ 2` of every reduction and the `% 32` of every lane number as divisions.
void decode_divide_integers(Decoder& decoder) {
  const bool is_remainder = decoder.opcode() == "rem";
  const Type type = take_integer_type(decoder);
  Instruction& instruction =
      decoder.emit_plain(is_remainder ? divide<true> : divide<false>, type, 2);
  if (type.bits != 32) return;
  using enum Operator;
  constexpr std::array by_any{quotient_u32, quotient_s32, remainder_u32, remainder_s32};
  constexpr std::array by_power{halve_u32, halve_s32, rest_u32, rest_s32};
  const std::optional<std::uint8_t> exponent = exponent_of(decoder.operand(2));
  use(instruction,
      (exponent ? by_power : by_any)[(is_remainder ? 2 : 0) + (type.is_signed() ? 1 : 0)])
      .mode = exponent.value_or(0);
}

template <Scalar Work, Operator Signed, Operator Unsigned>
void decode_extreme(Decoder& decoder) {
  const Type type = take_integer_type(decoder);
  if (const bool rectifies = decoder.take("relu"); rectifies || type.paired) {
    decoder.emit_plain(for_each_element<Work>, type, 2).mode = rectifies ? 1 : 0;
    return;
  }
  Instruction& instruction = decoder.emit_plain(Work, type, 2);
  if (type.bits == 32) use(instruction, type.is_signed() ? Signed : Unsigned);
}

template <Scalar Work, std::size_t Sources>
void decode_integer(Decoder& decoder) {
  decoder.emit_plain(Work, take_integer_type(decoder), Sources);
}

void decode_dot_product(Decoder& decoder) {
  enum Shape : std::uint8_t { low_pair, high_pair, four };
  const std::uint8_t shape =
      decoder.opcode() == "dp4a" ? std::uint8_t{four} : decoder.take_one({"lo", "hi"});
  const Scalar scalar = [](const Instruction& in, const Operands& x) {
    const Type a_part{in.type.family, static_cast<std::uint8_t>(in.mode == four ? 8 : 16)};
    const Type b_part{in.source_type.family, 8};
    const Word b = x[1] >> (in.mode == high_pair ? 16 : 0);
    Word sum = x[2];
    for (unsigned part = 0; part < 32U / a_part.bits; ++part) {
      sum += widen(x[0] >> (part * a_part.bits), a_part) * widen(b >> (part * 8), b_part);
    }
    return sum;
  };
  Instruction& instruction = decoder.emit_plain(scalar, take_integer_type(decoder), 3);
  instruction.source_type = take_integer_type(decoder);
  instruction.mode = shape;
}

void decode_byte_differences(Decoder& decoder) {
  const Scalar scalar = [](const Instruction& in, const Operands& x) {
    const Type byte{in.type.family, 8};
    Word result = in.mode != 0 ? x[2] : 0;
    for (unsigned shift = 0; shift < 32; shift += 8) {
      const Exact difference = exact(x[0] >> shift, byte) - exact(x[1] >> shift, byte);
      result += static_cast<Word>(difference < 0 ? -difference : difference)
                << (in.mode != 0 ? 0 : shift);
    }
    return result;
  };
  decoder.take_type();
  const Type type = decoder.take_type();
  require(decoder.take_type() == type);
  decoder.emit_plain(scalar, type, 3).mode = decoder.take("add") ? 1 : 0;
}

}  // namespace

OpcodeFamily integer_arithmetic() {
  return {"Integer arithmetic",
          {{"abs", decode_integer<absolute, 1>},
           {"add", decode_add_or_subtract},
           {"addc", decode_add_or_subtract},
           {"div", decode_divide_integers},
           {"dp2a", decode_dot_product},
           {"dp4a", decode_dot_product},
           {"mad", decode_multiply},
           {"mad24", decode_multiply_24},
           {"madc", decode_multiply},
           {"max", decode_extreme<maximum, Operator::maximum_s32, Operator::maximum_u32>},
           {"min", decode_extreme<minimum, Operator::minimum_s32, Operator::minimum_u32>},
           {"mul", decode_multiply},
           {"mul24", decode_multiply_24},
           {"neg", decode_integer<negate, 1>},
           {"rem", decode_divide_integers},
           {"sad", decode_integer<add_absolute_difference, 3>},
           {"sub", decode_add_or_subtract},
           {"subc", decode_add_or_subtract},
           {"vabsdiff4", decode_byte_differences}}};
}

}  // namespace sim
