#include "engine/isa/memory_access.hpp"
#include "engine/device.hpp"

#include <cstring>

#include "engine/isa/float_formats.hpp"
#include "engine/isa/lanewise.hpp"
#include "engine/placement.hpp"
#include "engine/program.hpp"

namespace sim {
namespace {

using ops::Word;

template <class Visit>
void for_each_placed_lane(const Placement& placement, const Visit& visit) {
  for (unsigned index = 0; index < placement.part_count; ++index) {
    std::uint8_t* data = placement.parts[index].region->data;
    if (placement.parts[index].lanes == all_lanes) {
      for (unsigned lane = 0; lane < warp_size; ++lane) visit(lane, data + placement.offsets[lane]);
    } else {
      for (const unsigned lane : EachLane{placement.parts[index].lanes})
        visit(lane, data + placement.offsets[lane]);
    }
  }
}

void note_poll(Warp& warp, const Placement& placement) {
  warp.polled = true;
  warp.polled_global_memory |=
      placement.part_count > 0 && placement.parts[0].region->space == Space::global;
}

template <class Element>
void load(Warp& warp, const Instruction& instruction, Lanes lanes) {
  Placement placement;
  place_access(warp, instruction, lanes, placement);
  if (instruction.is_strong) note_poll(warp, placement);
  for (unsigned element = 0; element < instruction.result_count; ++element) {
    LaneValues& result = warp.result(instruction, element);
    for_each_placed_lane(placement, [&](unsigned lane, const std::uint8_t* bytes) {
      Element value;
      std::memcpy(&value, bytes + element * sizeof value, sizeof value);
      result[lane] =
          static_cast<Word>(value);  // NOLINT(bugprone-signed-char-misuse): as `ld.s8` does
    });
    if (placement.valid != lanes) broadcast(result, 0, lanes & ~placement.valid);
  }
}

template <class Element>
void store(Warp& warp, const Instruction& instruction, Lanes lanes) {
  Placement placement;
  place_access(warp, instruction, lanes, placement);
  warp.changed_memory |=
      placement.part_count > 0 && placement.parts[0].region->space != Space::local;
  for (unsigned element = 0; element + 1 < instruction.source_count; ++element) {
    const LaneValues& values = warp.source(instruction, element + 1);
    for_each_placed_lane(placement, [&](unsigned lane, std::uint8_t* bytes) {
      const auto value = static_cast<Element>(values[lane]);
      std::memcpy(bytes + element * sizeof value, &value, sizeof value);
    });
  }
}

Word atomic_float_sum(Type whole, Word old, Word addend, bool is_global) {
  const Type type = element_of(whole);
  const bool flushes = is_global && type == ptx::f32;
  Word sum = 0;
  for (unsigned shift = 0; shift < whole.bits; shift += type.bits) {
    const double exact =
        float_value(old >> shift, type, flushes) + float_value(addend >> shift, type, flushes);
    sum |= round_to(exact, type, flushes) << shift;
  }
  return sum;
}

Word atomic_result(const Instruction& instruction, Word old, Word b, Word c, bool is_global) {
  const Type type = instruction.type;
  old = widen(old, type);
  b = widen(b, type);
  const bool is_less =
      type.is_signed() ? static_cast<std::int64_t>(old) < static_cast<std::int64_t>(b) : old < b;
  switch (instruction.atomic) {
    case AtomicOperation::add:
      return type.is_float() ? atomic_float_sum(type, old, b, is_global) : old + b;
    case AtomicOperation::inc: return old >= b ? 0 : old + 1;
    case AtomicOperation::dec: return old == 0 || old > b ? b : old - 1;
    case AtomicOperation::min: return is_less ? old : b;
    case AtomicOperation::max: return is_less ? b : old;
    case AtomicOperation::bit_and: return old & b;
    case AtomicOperation::bit_or: return old | b;
    case AtomicOperation::bit_xor: return old ^ b;
    case AtomicOperation::exchange: return b;
    default: return old == b ? c : old;
  }
}

}  // namespace

Handler load_handler(Type type) {
  switch (type.bits) {
    case 8: return type.is_signed() ? load<std::int8_t> : load<std::uint8_t>;
    case 16: return type.is_signed() ? load<std::int16_t> : load<std::uint16_t>;
    case 32: return type.is_signed() ? load<std::int32_t> : load<std::uint32_t>;
    default: return load<std::uint64_t>;
  }
}

Handler store_handler(Type type) {
  switch (type.bits) {
    case 8: return store<std::uint8_t>;
    case 16: return store<std::uint16_t>;
    case 32: return store<std::uint32_t>;
    default: return store<std::uint64_t>;
  }
}

void run_atomic(Warp& warp, const Instruction& instruction, Lanes lanes) {
  Placement placement;
  place_access(warp, instruction, lanes, placement);
  note_poll(warp, placement);
  const bool is_global =
      placement.part_count > 0 && placement.parts[0].region->space == Space::global;
  const unsigned size = instruction.type.bytes();
  LaneValues& result = warp.result(instruction);
  std::array<std::uint8_t*, warp_size> targets{};
  for_each_placed_lane(placement,
                       [&](unsigned lane, std::uint8_t* bytes) { targets[lane] = bytes; });
  for (unsigned turn = 0; turn < warp_size; ++turn) {
    const unsigned lane = warp.grid->device->is_reordered ? warp_size - 1 - turn : turn;
    std::uint8_t* bytes = targets[lane];
    if (bytes == nullptr) continue;
    Word old = 0;
    std::memcpy(&old, bytes, size);
    const Word changed = atomic_result(instruction, old, warp.source(instruction, 1)[lane],
                                       warp.source(instruction, 2)[lane], is_global);
    warp.changed_memory |= (changed & low_bits(instruction.type.bits)) != old;
    std::memcpy(bytes, &changed, size);
    result[lane] = old;
  }
  broadcast(result, 0, lanes & ~placement.valid);
}

void load_parameter(Warp& warp, const Instruction& instruction, Lanes lanes) {
  Word value = 0;
  std::memcpy(&value, warp.grid->kernel->parameter_memory->data + instruction.offset,
              instruction.type.bytes());
  broadcast(warp.result(instruction), widen(value, instruction.type), lanes);
}

}  // namespace sim
