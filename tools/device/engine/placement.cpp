#include "engine/placement.hpp"

#include "engine/addresses.hpp"
#include "engine/device.hpp"
#include "engine/program.hpp"

namespace sim {
namespace {

using Problem = BadAccess::Problem;

/// The array that an address belongs to, though it may lie outside it.
struct Destination {
  Region* region = nullptr;  ///< Null if it cannot be used, and `problem` says why.
  Problem problem = Problem::nowhere;
  Space space = Space::global;
  std::uint64_t address = 0;
  std::uint64_t bytes = 0;
  std::uint64_t offset = 0;       ///< In the region.
  std::uint64_t lane_stride = 0;  ///< Each lane has its own locals.
  const ArrayLabel* label = nullptr;
  const Allocation* allocation = nullptr;
};

Destination shared_target(Warp& warp, std::uint64_t address) {
  Destination target;
  target.space = Space::shared;
  const std::uint32_t number = addresses::shared_variable(address);
  if (number >= warp.grid->shared_arrays.size()) return target;
  const Array& array = warp.grid->shared_arrays[number];
  target.region = &warp.block->shared;
  target.address = addresses::shared_window + addresses::shared_address(number) + array.skew;
  target.bytes = array.bytes;
  target.offset = array.offset;
  target.label = &array.label;
  return target;
}

Destination local_target(Warp& warp, unsigned lane, std::uint64_t address) {
  Destination target;
  target.space = Space::local;
  Frame* frame = warp.grid->frames.numbered(addresses::local_frame(address));
  const std::uint64_t number = addresses::local_variable(address);
  if (frame == nullptr || frame->owner != &warp || !has_lane(frame->lanes, lane) ||
      number >= frame->function->locals.size()) {
    target.problem = Problem::dead_frame;
    return target;
  }
  const Array& array = frame->function->locals[number];
  target.region = &frame->locals;
  target.address =
      addresses::frame_address(frame->number) + addresses::local_address(number, array.offset);
  target.bytes = array.bytes;
  target.offset = array.offset;
  target.lane_stride = frame->function->local_bytes;
  target.label = &array.label;
  return target;
}

Destination target_of(Warp& warp, unsigned lane, std::uint64_t address) {
  if (addresses::is_shared(address)) return shared_target(warp, address);
  if (addresses::is_local(address)) return local_target(warp, lane, address);
  Destination target;
  Allocation* allocation = warp.grid->device->memory.near(address);
  if (allocation == nullptr) return target;
  if (allocation->origin == Origin::registered) warp.grid->device->memory.borrow(*allocation);
  target.region = allocation->is_freed ? nullptr : allocation;
  target.problem = Problem::freed;
  target.space = allocation->space;
  target.address = allocation->address;
  target.bytes = allocation->bytes;
  target.label = &allocation->label;
  target.allocation = allocation;
  return target;
}

/// Why one lane's access cannot go ahead, if it cannot.
std::optional<Problem> problem_of(const Destination& target, const Instruction& instruction,
                                  std::uint64_t address) {
  if (target.region == nullptr) return target.problem;
  const std::uint64_t offset = address - target.address;
  if (offset >= target.bytes) return Problem::outside;
  if (address % instruction.access_bytes != 0) return Problem::misaligned;
  if (target.bytes - offset < instruction.access_bytes) return Problem::outside;
  const bool is_read_only = target.space == Space::constant || target.space == Space::param;
  if (is_read_only && instruction.access != AccessKind::load) return Problem::read_only;
  return std::nullopt;
}

/// A GPU lets a stray access near an allocation through, so the kernel goes on without it and
/// every thread that does the same is counted. What would fault there stops the kernel here.
void refuse(Warp& warp, const Instruction& instruction, Problem problem, Lanes lanes,
            std::uint64_t address) {
  const Destination target = target_of(warp, first_lane(lanes), address);
  const bool is_dynamic =
      target.label == &warp.grid->shared_arrays[Program::dynamic_shared_array].label;
  warp.grid->device->tell<&Observer::on_bad_access>(BadAccess{
      warp, instruction, problem, lanes, address, target.allocation, target.label, target.space,
      static_cast<std::int64_t>(address - target.address), target.bytes, is_dynamic});
  if (problem == Problem::outside || problem == Problem::freed) return;
  const auto reason = problem == Problem::misaligned ? KernelStop::Reason::misaligned_address
                                                     : KernelStop::Reason::illegal_address;
  throw KernelStop{reason, &warp, first_lane(lanes), warp.frame->blame(instruction), ""};
}

void add_part(Placement& placement, Region* region, Lanes lanes) {
  placement.valid |= lanes;
  for (unsigned index = placement.part_count; index-- > 0;) {
    if (placement.parts[index].region == region) {
      placement.parts[index].lanes |= lanes;
      return;
    }
  }
  placement.parts[placement.part_count++] = {region, lanes};
}

/// The usual case, without a branch for each lane: all 32 are sound and in the first one's array.
bool place_whole_warp(const Destination& target, const Instruction& instruction,
                      const LaneValues& addresses, Placement& placement, bool& is_contiguous) {
  const std::uint64_t size = instruction.access_bytes;
  const std::uint64_t last = target.bytes - size;
  std::uint64_t outside = 0;
  std::uint64_t address_bits = 0;
  std::uint64_t gaps = target.lane_stride;
  std::uint64_t expected = addresses[0];
  std::uint64_t base = target.offset;
  for (unsigned lane = 0; lane < warp_size; ++lane, expected += size, base += target.lane_stride) {
    const std::uint64_t offset = addresses[lane] - target.address;
    outside |= offset | (last - offset);
    address_bits |= addresses[lane];
    gaps |= addresses[lane] ^ expected;
    placement.offsets[lane] = offset + base;
  }
  if ((outside >> 63) != 0 || (address_bits & (size - 1)) != 0) return false;
  is_contiguous = gaps == 0;
  add_part(placement, target.region, all_lanes);
  return true;
}

void place_each_lane(Warp& warp, const Instruction& instruction, Lanes lanes,
                     const LaneValues& addresses, Destination target, Placement& placement) {
  std::array<Lanes, static_cast<unsigned>(Problem::nowhere) + 1> refused{};
  for (const unsigned lane : EachLane{lanes}) {
    const std::uint64_t address = addresses[lane];
    if (address - target.address >= target.bytes) target = target_of(warp, lane, address);
    if (const std::optional<Problem> problem = problem_of(target, instruction, address)) {
      refused[static_cast<unsigned>(*problem)] |= lane_bit(lane);
      continue;
    }
    placement.offsets[lane] = address - target.address + target.offset + lane * target.lane_stride;
    add_part(placement, target.region, lane_bit(lane));
  }
  if (placement.valid == lanes) return;
  for (unsigned problem = 0; problem < refused.size(); ++problem) {
    if (refused[problem] == 0) continue;
    refuse(warp, instruction, static_cast<Problem>(problem), refused[problem],
           addresses[first_lane(refused[problem])]);
  }
}

}  // namespace

void place_access(Warp& warp, const Instruction& instruction, Lanes lanes, Placement& placement) {
  const bool is_shared = instruction.space == Space::shared;
  const std::uint64_t kept_bits = is_shared ? low_bits(32) : low_bits(64);
  const std::uint64_t window = is_shared ? addresses::shared_window : 0;
  const LaneValues& bases = warp.source(instruction, 0);
  LaneValues addresses;
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    addresses[lane] = ((bases[lane] + instruction.offset) & kept_bits) | window;
  }

  const unsigned leader = first_lane(lanes) % warp_size;
  const std::uint64_t first = addresses[leader];
  const Destination target = target_of(warp, leader, first);
  bool is_contiguous = false;
  if (lanes != all_lanes || problem_of(target, instruction, first) ||
      !place_whole_warp(target, instruction, addresses, placement, is_contiguous)) {
    place_each_lane(warp, instruction, lanes, addresses, target, placement);
  }
  for (unsigned index = 0; index < placement.part_count; ++index) {
    const Placement::Part& part = placement.parts[index];
    if (part.region->space == Space::param) continue;
    warp.grid->device->tell<&Observer::on_access>(Access{
        warp, instruction, *part.region, part.lanes, placement.offsets, index == 0, is_contiguous});
  }
}

std::span<const std::uint8_t> bytes_from(Warp& warp, unsigned lane, std::uint64_t address) {
  const Destination target = target_of(warp, lane, address);
  const std::uint64_t offset = address - target.address;
  if (target.region == nullptr || offset >= target.bytes) return {};
  return {target.region->data + target.offset + lane * target.lane_stride + offset,
          target.bytes - offset};
}

}  // namespace sim
