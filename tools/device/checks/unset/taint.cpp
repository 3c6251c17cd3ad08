#include "checks/unset/taint.hpp"

#include <unordered_map>

namespace sim {
namespace {

constexpr std::uint64_t every_bit = ~std::uint64_t{0};

/// Holds only for lanes that are in `Frame::unset` and not in `Frame::never_written`.
struct RegisterTaints {
  std::unordered_map<Slot, std::array<Taint, warp_size>> by_slot;
};

using SourceTaints = std::array<Taint, Instruction::most_sources>;

/// The result of moving bits about is unset where the same move puts unset bits.
std::uint64_t rearranged(const Instruction& instruction, const SourceTaints& taints,
                         Operands values) {
  for (unsigned index = 0; index < instruction.source_count; ++index) {
    if (index < instruction.data_sources) {
      values[index] = taints[index].bits;
    } else if (taints[index].bits != 0) {
      return every_bit;
    }
  }
  return instruction.scalar(instruction, values);
}

/// Setting a bit field reads its word, clears the field and merges the value in. The other bits
/// are only being kept.
bool keeps_other_fields(const Instruction& instruction, const SourceTaints& taints,
                        const Operands& values) {
  const unsigned width = instruction.type.bits;
  if (instruction.flow == Flow::bit_or) return (taints[0].bits | taints[1].bits) != low_bits(width);
  return is_constant(instruction.sources[1].slot) && ((values[1] >> (width - 1)) & 1) != 0;
}

}  // namespace

Taint taint_of(const Frame& frame, Slot slot, unsigned lane) {
  if (!has_lane(frame.unset_lanes(slot), lane)) return {};
  if (has_lane(frame.never_written[slot], lane)) return {every_bit, 0, false};
  return frame.find_attached<RegisterTaints>()->by_slot[slot][lane];
}

Taint taint_of(const Frame& frame, const Source& source, unsigned lane) {
  Taint taint = taint_of(frame, source.slot, lane);
  taint.bits &= low_bits(source.bits);
  return taint;
}

void set_taint(Frame& frame, Slot slot, unsigned lane, const Taint& taint) {
  frame.unset[slot] &= ~lane_bit(lane);
  if (taint.bits == 0 || slot == discard_slot) return;
  frame.unset[slot] |= lane_bit(lane);
  frame.has_unset = true;
  frame.never_written[slot] &= ~lane_bit(lane);
  frame.attached<RegisterTaints>().by_slot[slot][lane] = taint;
}

Taint result_taint(const Frame& frame, const Instruction& instruction, unsigned lane,
                   bool is_optimised) {
  SourceTaints taints;
  Taint result;
  for (unsigned index = instruction.source_count; index-- > 0;) {
    taints[index] = taint_of(frame, instruction.sources[index], lane);
    if (taints[index].bits == 0) continue;
    result = {result.bits | taints[index].bits, taints[index].origin,
              result.is_computed || taints[index].is_computed};
  }
  if (result.bits == 0 || instruction.flow == Flow::copy) return result;

  Operands values{};
  for (unsigned index = 0; index < values.size(); ++index)
    values[index] = frame.read(instruction.sources[index].slot)[lane];
  const std::uint64_t a = taints[0].bits;
  const std::uint64_t b = taints[1].bits;
  bool computes = true;
  switch (instruction.flow) {
    case Flow::carry: result.bits |= 0 - result.bits; break;
    case Flow::rearrange:
    case Flow::shift:
      result.bits = rearranged(instruction, taints, values);
      computes = instruction.flow == Flow::shift && !is_optimised;
      break;
    case Flow::bit_and:
    case Flow::bit_or: {
      // A set 0 decides an `and` by itself, and a set 1 an `or`.
      const std::uint64_t flip = instruction.flow == Flow::bit_or ? every_bit : 0;
      result.bits &= (a | (values[0] ^ flip)) & (b | (values[1] ^ flip));
      computes = !is_optimised && !keeps_other_fields(instruction, taints, values);
      break;
    }
    case Flow::bit_xor: break;
    case Flow::select:
      if (taints[2].bits == 0) return taints[(values[2] & 1) != 0 ? 0 : 1];
      return {every_bit, taints[2].origin, true};
    default: result.bits = every_bit;
  }
  result.is_computed |= computes;
  return result;
}

}  // namespace sim
