#include "engine/clusters.hpp"
#include "engine/device.hpp"
#include "engine/isa/instruction_set.hpp"
#include "engine/isa/lanewise.hpp"

namespace sim {
namespace {

using ops::Word;

template <Word (*Value)(const Warp&, unsigned axis)>
void same_in_all_lanes(Warp& warp, const Instruction& instruction, Lanes lanes) {
  broadcast(warp.result(instruction), Value(warp, instruction.mode), lanes);
}

void thread_position(Warp& warp, const Instruction& instruction, Lanes lanes) {
  vector_unit.copy_words(warp.result(instruction).low,
                         warp.grid->thread_positions[warp.index][instruction.mode], lanes);
}

Word block_size(const Warp& warp, unsigned axis) { return warp.grid->threads[axis]; }
Word block_position(const Warp& warp, unsigned axis) { return warp.block->position[axis]; }
Word grid_size(const Warp& warp, unsigned axis) { return warp.grid->blocks[axis]; }
Word cluster_size(const Warp& warp, unsigned axis) { return warp.grid->cluster[axis]; }
Word cluster_count(const Warp& warp, unsigned axis) { return clusters_in(*warp.grid)[axis]; }
Word cluster_position(const Warp& warp, unsigned axis) {
  return warp.block->position[axis] / warp.grid->cluster[axis];
}
Word position_in_cluster(const Warp& warp, unsigned axis) {
  return warp.block->position[axis] % warp.grid->cluster[axis];
}
Word rank_in_cluster(const Warp& warp, unsigned /*axis*/) { return warp.block->rank; }
Word blocks_in_cluster(const Warp& warp, unsigned /*axis*/) { return volume(warp.grid->cluster); }
Word is_explicit_cluster(const Warp& warp, unsigned /*axis*/) {
  return warp.grid->has_explicit_cluster ? 1 : 0;
}
Word warp_index(const Warp& warp, unsigned /*axis*/) { return warp.index; }
Word multiprocessor(const Warp& warp, unsigned /*axis*/) {
  return warp.block->index % warp.grid->device->target->multiprocessors;
}
Word dynamic_shared_bytes(const Warp& warp, unsigned /*axis*/) {
  return warp.grid->dynamic_shared_bytes;
}
Word total_shared_bytes(const Warp& warp, unsigned /*axis*/) { return warp.block->shared.bytes; }
Word workspace_high(const Warp& warp, unsigned /*axis*/) { return warp.grid->grid_workspace >> 32; }
Word workspace_low(const Warp& warp, unsigned /*axis*/) {
  return warp.grid->grid_workspace & low_bits(32);
}

/// Clocks count instructions, so that a program reads the same values on every run.
Word ticks(const Warp& warp, unsigned /*axis*/) {
  constexpr Word ticks_per_instruction = 16;
  warp.core->leave_to_device();
  warp.block->may_be_changing = true;
  return warp.grid->device->instructions * ticks_per_instruction;
}

/// The mode holds which lanes to set, relative to each lane: bit 0 lower, 1 own, 2 higher.
void lane_mask(Warp& warp, const Instruction& instruction, Lanes lanes) {
  for (const unsigned lane : EachLane{lanes}) {
    const Word lower = has_lane(instruction.mode, 0) ? low_bits(lane) : 0;
    const Word own = has_lane(instruction.mode, 1) ? lane_bit(lane) : 0;
    const Word higher = has_lane(instruction.mode, 2) ? all_lanes & ~low_bits(lane + 1) : 0;
    warp.result(instruction)[lane] = lower | own | higher;
  }
}

void lane_index(Warp& warp, const Instruction& instruction, Lanes lanes) {
  for (const unsigned lane : EachLane{lanes}) warp.result(instruction)[lane] = lane;
}

struct SpecialRegister {
  std::string_view name;
  Handler read;
  std::uint8_t mode = 0;
  Operator operation = Operator::read_for_launch;
};

constexpr std::array<SpecialRegister, 26> special_registers{{
    {"%tid", thread_position},
    {"%ntid", same_in_all_lanes<block_size>},
    {"%ctaid", same_in_all_lanes<block_position>, 0, Operator::block_position},
    {"%nctaid", same_in_all_lanes<grid_size>},
    {"%cluster_nctaid", same_in_all_lanes<cluster_size>},
    {"%nclusterid", same_in_all_lanes<cluster_count>},
    {"%clusterid", same_in_all_lanes<cluster_position>, 0, Operator::read_fixed},
    {"%cluster_ctaid", same_in_all_lanes<position_in_cluster>, 0, Operator::read_fixed},
    {"%cluster_ctarank", same_in_all_lanes<rank_in_cluster>, 0, Operator::read_fixed},
    {"%cluster_nctarank", same_in_all_lanes<blocks_in_cluster>},
    {"%is_explicit_cluster", same_in_all_lanes<is_explicit_cluster>},
    {"%laneid", lane_index},
    {"%warpid", same_in_all_lanes<warp_index>},
    {"%smid", same_in_all_lanes<multiprocessor>, 0, Operator::read_fixed},
    {"%lanemask_lt", lane_mask, 1},
    {"%lanemask_eq", lane_mask, 2},
    {"%lanemask_le", lane_mask, 3},
    {"%lanemask_gt", lane_mask, 4},
    {"%lanemask_ge", lane_mask, 6},
    {"%clock", same_in_all_lanes<ticks>, 0, Operator::other},
    {"%clock64", same_in_all_lanes<ticks>, 0, Operator::other},
    {"%globaltimer", same_in_all_lanes<ticks>, 0, Operator::other},
    {"%dynamic_smem_size", same_in_all_lanes<dynamic_shared_bytes>},
    {"%total_smem_size", same_in_all_lanes<total_shared_bytes>},
    {"%envreg1", same_in_all_lanes<workspace_high>},
    {"%envreg2", same_in_all_lanes<workspace_low>},
}};

}  // namespace

Slot emit_special_register(Decoder& decoder, std::string_view name, Slot result) {
  const Target& target = *decoder.builder().program().device().target;
  if (name == "%nsmid") return decoder.constant(target.multiprocessors).slot;
  if (name == "%nwarpid")
    return decoder.constant(target.threads_per_multiprocessor / warp_size).slot;
  const std::string_view stem = name.substr(0, name.find('.'));
  const std::string_view axis = name.substr(stem.size());
  for (const SpecialRegister& special : special_registers) {
    if (special.name != stem) continue;
    require(axis.empty() || axis == ".x" || axis == ".y" || axis == ".z");
    if (result == discard_slot) result = decoder.temporary();
    Instruction& instruction = decoder.emit(special.read, ptx::u32, result, {});
    instruction.mode = axis.empty() ? special.mode : axis[1] - 'x';
    instruction.operation = special.operation;
    return result;
  }
  throw Unsupported("it reads " + std::string(name));
}

}  // namespace sim
