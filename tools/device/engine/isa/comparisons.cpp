#include "engine/isa/float_formats.hpp"
#include "engine/isa/instruction_set.hpp"
#include "engine/isa/lanewise.hpp"

namespace sim {
namespace {

using ops::Word;

using outcome::equal;
using outcome::greater;
using outcome::less;

std::uint8_t take_comparison(Decoder& decoder) {
  constexpr std::array<std::uint8_t, 4> unsigned_spellings{less, less | equal, greater,
                                                           greater | equal};
  if (const auto index = decoder.take_any({"lo", "ls", "hi", "hs"}))
    return unsigned_spellings[*index];
  return 1 + decoder.take_one({"lt", "eq", "le", "gt", "ne", "ge", "num", "nan", "ltu", "equ",
                               "leu", "gtu", "neu", "geu"});
}

template <class T>
std::uint8_t outcome_of(T a, T b) {
  if (a < b) return less;
  if (a > b) return greater;
  return a == b ? equal : outcome::unordered;
}

Word compare(const Instruction& in, const Operands& x) {
  std::uint8_t outcome = outcome_of(widen(x[0], in.type), widen(x[1], in.type));
  if (in.type.is_float()) {
    outcome = outcome_of(float_value(x[0], in.type, in.flush_to_zero),
                         float_value(x[1], in.type, in.flush_to_zero));
  } else if (in.type.is_signed()) {
    outcome = outcome_of<std::int64_t>(widen(x[0], in.type), widen(x[1], in.type));
  }
  return (in.mode & outcome) != 0 ? 1 : 0;
}

void emit_comparison(Decoder& decoder, Slot result, Source a, Source b, Type type,
                     std::uint8_t holds, bool flushes) {
  Instruction& instruction = decoder.emit(compare, type, result, {a, b});
  instruction.mode = holds;
  instruction.flush_to_zero = flushes;
  if (type == ptx::f32 && !flushes) use(instruction, Operator::compare_f32);
  if (type.is_float() || type.bits < 32) return;
  use(instruction, type.is_signed()
                       ? for_width(type.bits, Operator::compare_s32, Operator::compare_s64)
                       : for_width(type.bits, Operator::compare_u32, Operator::compare_u64));
}

/// Fills one or two predicates. The second is the opposite of the first, or for pairs of halves,
/// the comparison of the upper ones.
void emit_predicates(Decoder& decoder, Type type, const std::vector<Slot>& results) {
  const std::uint8_t holds = take_comparison(decoder);
  const bool flushes = decoder.take("ftz");
  const std::optional<std::uint8_t> logic = decoder.take_any({"and", "or", "xor"});
  const Type element = element_of(type);
  std::vector<Slot> outcomes;
  for (unsigned index = 0; index < results.size(); ++index) {
    std::array sources{decoder.source(1, element), decoder.source(2, element)};
    const bool is_upper = type.paired && index == 1;
    for (Source& source : sources) {
      if (!is_upper) continue;
      const Slot upper = decoder.temporary();
      emit_extract(decoder, upper, {source.slot, 32}, 2, element);
      source.slot = upper;
    }
    outcomes.push_back(logic ? decoder.temporary() : results[index]);
    emit_comparison(decoder, outcomes.back(), sources[0], sources[1], element,
                    index == 0 || is_upper ? holds : holds ^ 15, flushes);
  }
  if (!logic) return;
  constexpr std::array operations{Operator::and_32, Operator::or_32, Operator::xor_32};
  constexpr std::array flows{Flow::bit_and, Flow::bit_or, Flow::bit_xor};
  const Source other{decoder.temporary(), 1};
  emit_copy(decoder, other.slot, decoder.source(3, ptx::pred));
  for (unsigned index = 0; index < results.size(); ++index) {
    decoder.emit(operations[*logic], ptx::pred, results[index], {{outcomes[index], 1}, other})
        .flow = flows[*logic];
  }
}

void emit_select(Decoder& decoder, Type type, Slot result, Source if_true, Source if_false,
                 Source predicate) {
  decoder
      .emit(for_width(type.bits, Operator::select_32, Operator::select_64), type, result,
            {if_true, if_false, predicate})
      .flow = Flow::select;
}

void decode_set_predicate(Decoder& decoder) {
  std::vector<Slot> results;
  for (const ptx::Operand& part : decoder.parts(0)) results.push_back(decoder.result(part));
  require(results.size() <= 2);
  emit_predicates(decoder, decoder.take_type(), results);
}

void decode_set(Decoder& decoder) {
  const Type result_type = decoder.take_type();
  const Type type = decoder.take_type();
  std::vector<Slot> predicates{decoder.temporary()};
  if (type.paired) predicates.push_back(decoder.temporary());
  emit_predicates(decoder, type, predicates);

  const Word truth = result_type.is_float() ? round_to(1.0, element_of(result_type)) : ~Word{0};
  const Slot result = decoder.result();
  emit_select(decoder, result_type, result, decoder.constant(truth), decoder.constant(0),
              {predicates[0], 1});
  if (!type.paired) return;
  const Slot upper = decoder.temporary();
  emit_select(decoder, result_type, upper, decoder.constant(truth), decoder.constant(0),
              {predicates[1], 1});
  emit_insert(decoder, result, {result, 16}, {upper, 16}, 2, element_of(type));
}

void decode_select(Decoder& decoder) {
  const Type type = decoder.take_type();
  const Source if_true = decoder.source(1, type);
  const Source if_false = decoder.source(2, type);
  Source predicate{};
  if (decoder.opcode() == "selp") {
    predicate = decoder.source(3, ptx::pred);
  } else {
    const Type sign_type = decoder.take_type();
    predicate = {decoder.temporary(), 1};
    emit_comparison(decoder, predicate.slot, decoder.source(3, sign_type), decoder.constant(0),
                    sign_type, greater | equal, decoder.take("ftz"));
  }
  emit_select(decoder, type, decoder.result(), if_true, if_false, predicate);
}

}  // namespace

OpcodeFamily comparisons() {
  return {"Comparison and selection",
          {{"selp", decode_select},
           {"set", decode_set},
           {"setp", decode_set_predicate},
           {"slct", decode_select}}};
}

}  // namespace sim
