#include "engine/isa/access_decoding.hpp"

#include "engine/device.hpp"
#include "engine/placement.hpp"

namespace sim {

void emit_fence(Decoder& decoder, Fence fence) {
  const Handler handler = [](Warp& warp, const Instruction& instruction, Lanes /*lanes*/) {
    warp.core->tell<&Observer::on_fence>(
        warp, Fence{!instruction.is_block_scoped, instruction.mode != 0, instruction.acquires});
  };
  Instruction& instruction = decoder.emit(handler, Type{}, discard_slot, {});
  instruction.is_block_scoped = !fence.is_device_wide;
  instruction.mode = fence.releases ? 1 : 0;
  instruction.acquires = fence.acquires;
}

void emit_async_step(Decoder& decoder, AsyncStep step, std::uint64_t groups_left) {
  const Handler handler = [](Warp& warp, const Instruction& instruction, Lanes lanes) {
    warp.core->tell<&Observer::on_async_step>(warp, lanes, AsyncStep{instruction.mode},
                                              static_cast<unsigned>(instruction.offset));
  };
  Instruction& instruction = decoder.emit(handler, Type{}, discard_slot, {});
  instruction.mode = static_cast<std::uint8_t>(step);
  instruction.offset = groups_left;
}

void skip_cache_hints(Decoder& decoder) {
  decoder.take("nc");
  decoder.take_any({"ca", "cg", "cs", "lu", "cv", "wb", "wt"});
  decoder.take_prefixed("L1");
  decoder.take_prefixed("L2");
}

const ptx::Operand& address_operand(Decoder& decoder, std::size_t index) {
  const ptx::Operand& address = decoder.operand(index);
  require(address.kind == ptx::Operand::Kind::address && address.items.empty());
  return address;
}

Source base_of(Decoder& decoder, const ptx::Operand& address, Space space) {
  if (address.name.empty()) return decoder.constant(0);
  ptx::Operand base;
  base.name = address.name;
  return decoder.source(base, space == Space::shared ? ptx::u32 : ptx::u64);
}

void describe_access(Instruction& instruction, AccessKind kind, Space space, std::uint64_t offset,
                     std::size_t elements) {
  instruction.operation = Operator::other;
  if (instruction.execute == carry_out_load_of_words) instruction.operation = Operator::load_words;
  if (instruction.execute == carry_out_store_of_words)
    instruction.operation = Operator::store_words;
  instruction.flow = Flow::memory;
  instruction.access = kind;
  instruction.space = space;
  instruction.offset = offset;
  instruction.access_bytes = static_cast<std::uint8_t>(elements * instruction.type.bytes());
}

}  // namespace sim
