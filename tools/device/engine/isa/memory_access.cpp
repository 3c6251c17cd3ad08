#include "engine/isa/memory_access.hpp"

#include <cmath>
#include <cstring>
#include <type_traits>

#include "engine/device.hpp"
#include "engine/isa/float_formats.hpp"
#include "engine/isa/lanewise.hpp"
#include "engine/placement.hpp"
#include "engine/program.hpp"

namespace sim {
namespace {

using ops::Word;

template <class Element>
Element element_at(const std::uint8_t* bytes) {
  Element value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

template <Mover move>
void access_with(Warp& warp, const Instruction& instruction, Lanes lanes) {
  carry_out_access(warp, instruction, lanes, move);
}

template <class Element>
void load(const Access& access) {
  const Instruction& instruction = access.instruction;
  for (unsigned element = 0; element < instruction.result_count; ++element) {
    LaneValues& result = access.warp.result(instruction, element);
    const std::uint8_t* data = access.data() + element * sizeof(Element);
    if (sizeof(Element) == 8) {
      vector_unit.load_words(result.low, data, access.shape());
      vector_unit.load_words(result.high, data + 4, access.shape());
      continue;
    }
    if (sizeof(Element) == 4 && access.lanes == all_lanes) {
      vector_unit.load_words(result.low, data, access.shape());
      for (unsigned lane = 0; lane < warp_size; ++lane)
        result.high[lane] = std::is_signed_v<Element> ? 0 - (result.low[lane] >> 31) : 0;
      continue;
    }
    for (const unsigned lane : EachLane{access.lanes}) {
      // NOLINTNEXTLINE(bugprone-signed-char-misuse): as `ld.s8` does
      result[lane] = static_cast<Word>(element_at<Element>(data + access.shape().steps[lane]));
    }
  }
}

template <class Element>
void store(const Access& access) {
  for (unsigned element = 0; element + 1 < access.instruction.source_count; ++element) {
    std::uint8_t* data = access.data() + element * sizeof(Element);
    for (const unsigned lane : EachLane{access.lanes}) {
      const auto value = static_cast<Element>(access.value(element, lane));
      std::memcpy(data + access.shape().steps[lane], &value, sizeof value);
    }
  }
}

Word atomic_float_sum(Type whole, Word old, Word addend) {
  const Type type = element_of(whole);
  Word sum = 0;
  for (unsigned shift = 0; shift < whole.bits; shift += type.bits) {
    sum |= round_to(float_value(old >> shift, type) + float_value(addend >> shift, type), type)
           << shift;
  }
  return sum;
}

Word atomic_result(const Access& access, unsigned lane, Word old) {
  const Type type = access.instruction.type;
  old = widen(old, type);
  const Word b = widen(access.value(0, lane), type);
  const bool is_less =
      type.is_signed() ? static_cast<std::int64_t>(old) < static_cast<std::int64_t>(b) : old < b;
  switch (access.instruction.atomic) {
    case AtomicOperation::add: return type.is_float() ? atomic_float_sum(type, old, b) : old + b;
    case AtomicOperation::inc: return old >= b ? 0 : old + 1;
    case AtomicOperation::dec: return old == 0 || old > b ? b : old - 1;
    case AtomicOperation::min: return is_less ? old : b;
    case AtomicOperation::max: return is_less ? b : old;
    case AtomicOperation::bit_and: return old & b;
    case AtomicOperation::bit_or: return old | b;
    case AtomicOperation::bit_xor: return old ^ b;
    case AtomicOperation::exchange: return b;
    default: return old == b ? access.value(1, lane) : old;
  }
}

/// Gives each lane its turn at `change(lane, old)`.
template <class Element, class Change>
void update_each(const Access& access, const Change& change) {
  const bool is_reordered = access.warp.grid->device->is_reordered;
  std::uint8_t* data = access.data();
  const LaneWords& steps = access.shape().steps;
  LaneValues found;
  bool has_changed = false;
  const auto update = [&](unsigned lane) {
    const auto old = element_at<Element>(data + steps[lane]);
    const auto changed = static_cast<Element>(change(lane, old));
    std::memcpy(data + steps[lane], &changed, sizeof changed);
    has_changed |= changed != old;
    found[lane] = old;
  };
  if (is_reordered) {
    for (unsigned lane = warp_size; lane-- > 0;) {
      if (has_lane(access.lanes, lane)) update(lane);
    }
  } else {
    for (const unsigned lane : EachLane{access.lanes}) update(lane);
  }
  if (!access.is_blind()) access.warp.note_change(has_changed);
  if (access.instruction.result_count == 0) return;
  copy_lanes(access.warp.result(access.instruction), found, access.lanes);
}

template <class Element>
void update(const Access& access) {
  update_each<Element>(access,
                       [&](unsigned lane, Word old) { return atomic_result(access, lane, old); });
}

void add_integers(const Access& access) {
  const LaneWords& addends = access.words(0);
  update_each<std::uint32_t>(access, [&](unsigned lane, Word old) { return old + addends[lane]; });
}

/// In global memory, subnormal numbers count as zero. A bulk reduction has the choice.
void add_floats(const Access& access) {
  const LaneWords& addends = access.words(0);
  const bool flushes = access.instruction.carrier == Carrier::bulk_copy
                           ? access.instruction.flush_to_zero
                           : access.region.space == Space::global;
  const auto flushed = [&](Word bits) {
    return flushes && (bits & 0x7f800000) == 0 ? bits & 0x80000000 : bits;
  };
  update_each<std::uint32_t>(access, [&](unsigned lane, Word old) {
    return flushed(float_bits(as_float(flushed(old)) + as_float(flushed(addends[lane]))));
  });
}

Word float_after_atomic(const Instruction& instruction, Word old, Word operand) {
  const Type type = element_of(instruction.type);
  const bool flushes = type == ptx::f32;
  const double a = float_value(old, type, flushes);
  const double b = float_value(operand, type, flushes);
  if (instruction.atomic == AtomicOperation::add) return round_to(a + b, type, flushes);
  const bool a_is_less = a < b || (a == b && std::signbit(a));
  const bool keeps_a = std::isnan(b) || (!std::isnan(a) &&
                                         a_is_less == (instruction.atomic == AtomicOperation::min));
  return round_to(keeps_a ? a : b, type);
}

void update_elements(const Access& access) {
  const Instruction& instruction = access.instruction;
  const Type type = instruction.type;
  const bool is_reordered = access.warp.grid->device->is_reordered;
  std::array<LaneValues, Instruction::most_results> found;
  for (unsigned turn = 0; turn < warp_size; ++turn) {
    const unsigned lane = is_reordered ? warp_size - 1 - turn : turn;
    if (!has_lane(access.lanes, lane)) continue;
    for (unsigned index = 0; index + 1 < instruction.source_count; ++index) {
      std::uint8_t* data = access.region.data + access.offsets[lane] + index * type.bytes();
      Word old = 0;
      std::memcpy(&old, data, type.bytes());
      Word changed = 0;
      for (unsigned shift = 0; shift < type.bits; shift += element_of(type).bits)
        changed |= float_after_atomic(instruction, old >> shift, access.value(index, lane) >> shift)
                   << shift;
      std::memcpy(data, &changed, type.bytes());
      found[index][lane] = old;
      if (!access.is_blind()) access.warp.note_change(changed != old);
    }
  }
  for (unsigned index = 0; index < instruction.result_count; ++index)
    copy_lanes(access.warp.result(instruction, index), found[index], access.lanes);
}

}  // namespace

void update_vector(Warp& warp, const Instruction& instruction, Lanes lanes) {
  carry_out_access(warp, instruction, lanes, update_elements);
}

Handler load_handler(Type type, bool may_widen) {
  if (type.bits == 32 && !may_widen) return carry_out_load_of_words;
  const bool is_signed = type.is_signed();
  switch (type.bits) {
    case 8: return is_signed ? access_with<load<std::int8_t>> : access_with<load<std::uint8_t>>;
    case 16: return is_signed ? access_with<load<std::int16_t>> : access_with<load<std::uint16_t>>;
    case 32: return is_signed ? access_with<load<std::int32_t>> : access_with<load<std::uint32_t>>;
    default: return access_with<load<std::uint64_t>>;
  }
}

Handler store_handler(Type type) {
  switch (type.bits) {
    case 8: return access_with<store<std::uint8_t>>;
    case 16: return access_with<store<std::uint16_t>>;
    case 32: return carry_out_store_of_words;
    default: return access_with<store<std::uint64_t>>;
  }
}

Handler atomic_handler(AtomicOperation operation, Type type) {
  if (type.bits == 16) return access_with<update<std::uint16_t>>;
  if (type.bits == 64) return access_with<update<std::uint64_t>>;
  if (type == ptx::f32) return access_with<add_floats>;
  return operation == AtomicOperation::add && !type.is_float() ? access_with<add_integers>
                                                               : access_with<update<std::uint32_t>>;
}

void load_parameter(Warp& warp, const Instruction& instruction, Lanes lanes) {
  Word value = 0;
  std::memcpy(&value, warp.grid->kernel->parameter_memory->data + instruction.offset,
              instruction.type.bytes());
  broadcast(warp.result(instruction), widen(value, instruction.type), lanes);
}

}  // namespace sim
