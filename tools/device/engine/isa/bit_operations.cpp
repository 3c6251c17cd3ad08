#include <algorithm>

#include "engine/isa/instruction_set.hpp"
#include "engine/isa/lanewise.hpp"

namespace sim {
namespace {

using ops::Word;
constexpr Word not_found = 0xffffffff;

Word unsigned_value(const Instruction& in, Word value) { return value & low_bits(in.type.bits); }
unsigned amount(Word value, unsigned most) {
  return std::min(static_cast<std::uint32_t>(value), most);
}

template <Operator Narrow, Operator Wide, Flow How>
void decode_logic(Decoder& decoder) {
  const Type type = decoder.take_type();
  decoder.emit_plain(for_width(type.bits, Narrow, Wide), type, 2).flow = How;
}

void decode_not(Decoder& decoder) {
  const Type type = decoder.take_type();
  decoder
      .emit(for_width(type.bits, Operator::xor_32, Operator::xor_64), type, decoder.result(),
            {decoder.source(1, type), decoder.constant(~Word{0})})
      .flow = Flow::bit_xor;
}

Word shift_left(const Instruction& /*in*/, const Operands& x) {
  return amount(x[1], 64) == 64 ? 0 : x[0] << amount(x[1], 64);
}

Word shift_right(const Instruction& in, const Operands& x) {
  const Word value = widen(x[0], in.type);
  if (in.type.is_signed()) return static_cast<std::int64_t>(value) >> amount(x[1], 63);
  return amount(x[1], 64) == 64 ? 0 : value >> amount(x[1], 64);
}

void decode_shift(Decoder& decoder) {
  const Type type = decoder.take_type();
  const bool is_left = decoder.opcode() == "shl";
  Instruction& instruction =
      decoder.emit(is_left ? shift_left : shift_right, type, decoder.result(),
                   {decoder.source(1, type), decoder.source(2, ptx::u32)});
  instruction.flow = Flow::shift;
  const ptx::Operand& distance = decoder.operand(2);
  if (type.bits == 32) {
    const Operator right = type.is_signed() ? Operator::shift_right_s32 : Operator::shift_right_u32;
    use(instruction, is_left ? Operator::shift_left_32 : right);
  } else if (is_left && distance.kind == ptx::Operand::Kind::integer && distance.value < 32) {
    use(instruction, Operator::shift_left_64).mode = static_cast<std::uint8_t>(distance.value);
  }
}

/// For `.wrap` (mode 0) and `.clamp` (mode 1).
unsigned bit_count(const Instruction& in, Word value) {
  return in.mode != 0 ? amount(value, 32) : value & 31;
}

template <bool Left>
Word funnel_shift(const Instruction& in, const Operands& x) {
  const Word both = (x[1] << 32) | (x[0] & low_bits(32));
  return Left ? (both << bit_count(in, x[2])) >> 32 : both >> bit_count(in, x[2]);
}

void decode_funnel_shift(Decoder& decoder) {
  const bool is_left = decoder.take_one({"r", "l"}) != 0;
  Instruction& instruction = decoder.emit_plain(is_left ? funnel_shift<true> : funnel_shift<false>,
                                                decoder.take_type(), 3);
  instruction.mode = decoder.take_one({"wrap", "clamp"});
  instruction.flow = Flow::shift;
  instruction.data_sources = 2;
}

Word bit_mask(const Instruction& in, const Operands& x) {
  return low_bits(bit_count(in, x[1])) << bit_count(in, x[0]);
}

Word extend_low_bits(const Instruction& in, const Operands& x) {
  const auto bits = static_cast<std::uint8_t>(bit_count(in, x[1]));
  return bits == 0 ? 0 : widen(x[0], {in.type.family, bits});
}

template <Scalar Work>
void decode_wrapped_or_clamped(Decoder& decoder) {
  const std::uint8_t mode = decoder.take_one({"wrap", "clamp"});
  decoder.emit_plain(Work, decoder.take_type(), 2).mode = mode;
}

Word is_zero(const Instruction& in, const Operands& x) {
  return unsigned_value(in, x[0]) == 0 ? 1 : 0;
}
Word count_ones(const Instruction& in, const Operands& x) {
  return std::popcount(unsigned_value(in, x[0]));
}
Word leading_zeros(const Instruction& in, const Operands& x) {
  return in.type.bits - std::bit_width(unsigned_value(in, x[0]));
}
Word reverse_bits(const Instruction& in, const Operands& x) {
  Word reversed = 0;
  for (unsigned bit = 0; bit < in.type.bits; ++bit)
    reversed = (reversed << 1) | ((x[0] >> bit) & 1);
  return reversed;
}

Word find_nth_set(const Instruction& /*in*/, const Operands& x) {
  const auto offset = static_cast<std::int32_t>(x[2]);
  const auto base = static_cast<std::int64_t>(x[1] & low_bits(32));
  if (offset == 0) return base < 32 && has_lane(x[0], base) ? base : not_found;
  std::int64_t left = offset > 0 ? offset : -std::int64_t{offset};
  for (std::int64_t bit = base; bit >= 0 && bit < 32; bit += offset > 0 ? 1 : -1) {
    if (has_lane(x[0], bit) && --left == 0) return bit;
  }
  return not_found;
}

template <Scalar Work, std::size_t Sources>
void decode_bits(Decoder& decoder) {
  decoder.emit_plain(Work, decoder.take_type(), Sources);
}

void decode_find_top_bit(Decoder& decoder) {
  const Scalar scalar = [](const Instruction& in, const Operands& x) -> Word {
    const Word value = widen(x[0], in.type);
    const bool is_negative = in.type.is_signed() && static_cast<std::int64_t>(value) < 0;
    const Word width = std::bit_width(is_negative ? ~value : value);
    if (width == 0) return not_found;
    return in.mode != 0 ? in.type.bits - width : width - 1;
  };
  decoder.emit_plain(scalar, decoder.take_type(), 1).mode = decoder.take("shiftamt") ? 1 : 0;
}

void decode_field_extract(Decoder& decoder) {
  const Scalar scalar = [](const Instruction& in, const Operands& x) -> Word {
    const auto length = static_cast<std::uint8_t>(std::min<Word>(x[2] & 0xff, 64));
    return length == 0 ? 0 : widen(shift_right(in, {x[0], x[1] & 0xff}), {in.type.family, length});
  };
  const Type type = decoder.take_type();
  decoder
      .emit(scalar, type, decoder.result(),
            {decoder.source(1, type), decoder.source(2, ptx::u32), decoder.source(3, ptx::u32)})
      .flow = Flow::shift;
}

void decode_field_insert(Decoder& decoder) {
  const Scalar scalar = [](const Instruction& in, const Operands& x) {
    const Word field = shift_left(in, {low_bits(x[3] & 0xff), x[2] & 0xff});
    return (x[1] & ~field) | (shift_left(in, {x[0], x[2] & 0xff}) & field);
  };
  const Type type = decoder.take_type();
  Instruction& instruction =
      decoder.emit(scalar, type, decoder.result(),
                   {decoder.source(1, type), decoder.source(2, type), decoder.source(3, ptx::u32),
                    decoder.source(4, ptx::u32)});
  instruction.flow = Flow::rearrange;
  instruction.data_sources = 2;
}

void decode_permute(Decoder& decoder) {
  const Scalar scalar = [](const Instruction& /*in*/, const Operands& x) {
    const Word bytes = (x[1] << 32) | (x[0] & low_bits(32));
    Word result = 0;
    for (unsigned place = 0; place < 4; ++place) {
      const Word selector = x[2] >> (4 * place);
      const Word byte = (bytes >> (8 * (selector & 7))) & 0xff;
      result |= ((selector & 8) != 0 ? (byte >> 7) * 0xff : byte) << (8 * place);
    }
    return result;
  };
  Instruction& instruction = decoder.emit_plain(scalar, decoder.take_type(), 3);
  instruction.flow = Flow::rearrange;
  instruction.data_sources = 2;
}

void decode_truth_table(Decoder& decoder) {
  const Scalar scalar = [](const Instruction& /*in*/, const Operands& x) {
    Word result = 0;
    for (unsigned row = 0; row < 8; ++row) {
      if (!has_lane(x[3], row)) continue;
      result |= (has_lane(row, 2) ? x[0] : ~x[0]) & (has_lane(row, 1) ? x[1] : ~x[1]) &
                (has_lane(row, 0) ? x[2] : ~x[2]);
    }
    return result;
  };
  const Type type = decoder.take_type();
  decoder
      .emit(scalar, type, decoder.result(),
            {decoder.source(1, type), decoder.source(2, type), decoder.source(3, type),
             decoder.source(4, type)})
      .flow = Flow::bit_xor;
}

}  // namespace

OpcodeFamily bit_operations() {
  return {"Logic, shifts and bit fields",
          {{"and", decode_logic<Operator::and_32, Operator::and_64, Flow::bit_and>},
           {"bfe", decode_field_extract},
           {"bfi", decode_field_insert},
           {"bfind", decode_find_top_bit},
           {"bmsk", decode_wrapped_or_clamped<bit_mask>},
           {"brev", decode_bits<reverse_bits, 1>},
           {"clz", decode_bits<leading_zeros, 1>},
           {"cnot", decode_bits<is_zero, 1>},
           {"fns", decode_bits<find_nth_set, 3>},
           {"lop3", decode_truth_table},
           {"not", decode_not},
           {"or", decode_logic<Operator::or_32, Operator::or_64, Flow::bit_or>},
           {"popc", decode_bits<count_ones, 1>},
           {"prmt", decode_permute},
           {"shf", decode_funnel_shift},
           {"shl", decode_shift},
           {"shr", decode_shift},
           {"szext", decode_wrapped_or_clamped<extend_low_bits>},
           {"xor", decode_logic<Operator::xor_32, Operator::xor_64, Flow::bit_xor>}}};
}

}  // namespace sim
