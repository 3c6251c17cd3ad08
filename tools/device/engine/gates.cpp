#include "engine/gates.hpp"

#include "engine/core.hpp"
#include "engine/paths.hpp"
#include "engine/program.hpp"
#include "engine/target.hpp"

namespace sim {
namespace {

using GateProblem = GateMisuse::Problem;

[[noreturn]] void stop_at_gate(const GateMisuse& misuse) {
  misuse.warp.core->leave_to_device();
  misuse.warp.core->tell<&Observer::on_gate_misuse>(misuse);
  throw KernelStop{KernelStop::Reason::misuse, &misuse.warp, first_lane(misuse.lanes), misuse.site,
                   ""};
}

[[noreturn]] void stop_at_gate(const Warp& warp, const Path& path, GateProblem problem,
                               std::uint32_t value = 0, std::uint32_t other_value = 0,
                               Site other = no_site) {
  stop_at_gate({warp, path.lanes, path.site(), problem, value, other_value, other});
}

Gate gate_of(const Path& path) { return Gate{path.instruction().mode}; }

void hold(Warp& warp) {
  for (Path& path : warp.paths) path.state = Path::State::held;
}

void release_named_barrier(Block& block, unsigned number) {
  NamedBarrier& barrier = block.named_barriers[number];
  block.warps.front().core->tell<&Observer::on_named_barrier>(block, number);
  for (const unsigned index : EachLane{barrier.waiting_warps}) {
    Warp& warp = block.warps[index];
    for (const Path& path : warp.paths) {
      if (path.instruction().result_count == 0) continue;
      std::uint64_t result = barrier.in_favour;
      if (gate_of(path) == Gate::named_all) result = barrier.in_favour == barrier.voters ? 1 : 0;
      if (gate_of(path) == Gate::named_any) result = barrier.in_favour != 0 ? 1 : 0;
      broadcast(path.frame->registers[path.instruction().results[0]], result, path.lanes);
    }
    wake_paths(warp, Path::State::held);
  }
  barrier = {};
}

/// A warp counts as 32 threads, however many of them are left.
void arrive_at_named_barrier(Warp& warp) {
  const Path& first = warp.paths.front();
  Block& block = *warp.block;
  const std::uint32_t number = first.operand(gate_number);
  const std::uint32_t count = first.operand(gate_count);
  if (number >= block.named_barriers.size())
    stop_at_gate(warp, first, GateProblem::no_such_barrier, number);
  if (count == 0 || count % warp_size != 0 || count > most_threads_per_block)
    stop_at_gate(warp, first, GateProblem::impossible_count, count);
  if (const Path* other = number == 0 ? find_path(block, Path::State::at_barrier).second : nullptr)
    stop_at_gate(warp, first, GateProblem::shares_barrier_0, count, 0, other->site());
  NamedBarrier& barrier = block.named_barriers[number];
  if (barrier.arrived == 0) barrier = {.site = first.site(), .expected = count};
  if (count != barrier.expected)
    stop_at_gate(warp, first, GateProblem::counts_differ, count, barrier.expected, barrier.site);

  barrier.arrived += warp_size;
  barrier.voters += lane_count(warp.live);
  for (const Path& path : warp.paths) {
    const LaneValues& votes = path.frame->read(path.instruction().sources[gate_vote].slot);
    barrier.in_favour += lane_count(true_lanes(votes) & path.lanes);
  }
  warp.core->tell<&Observer::on_named_arrival>(warp, number);
  if (gate_of(first) == Gate::named_arrive) {
    wake_paths(warp, Path::State::at_gate);
  } else {
    hold(warp);
    barrier.waiting_warps |= lane_bit(warp.index);
  }
  if (barrier.arrived == barrier.expected) release_named_barrier(block, number);
}

void arrive_at_cluster_barrier(Warp& warp) {
  const Path& first = warp.paths.front();
  if ((warp.live & ~warp.may_wait_for_cluster) == 0)
    stop_at_gate(warp, first, GateProblem::arrives_twice);
  ++warp.cluster_arrivals;
  warp.may_wait_for_cluster = warp.live;
  warp.block->cluster->last_arrival = first.site();
  warp.core->tell<&Observer::on_cluster_arrival>(warp, gate_of(first) == Gate::cluster_arrive);
  wake_paths(warp, Path::State::at_gate);
}

void wait_for_cluster(Warp& warp, Path path) {
  if ((path.lanes & ~warp.may_wait_for_cluster) != 0)
    stop_at_gate(warp, path, GateProblem::waits_without_arriving);
  warp.may_wait_for_cluster &= ~path.lanes;
  if (warp.cluster_arrivals > warp.block->cluster->phases) {
    path.state = Path::State::at_cluster_barrier;
  } else {
    ++path.position;
  }
  add_path(warp, path);
}

/// Gives the warps that wait for registers what they ask for, as far as the block has any spare.
void share_out_registers(Block& block) {
  for (Warp& warp : block.warps) {
    if (warp.paths.empty()) continue;
    const Path& path = warp.paths.front();
    if (path.state != Path::State::held || gate_of(path) != Gate::more_registers) continue;
    const std::uint32_t more = path.operand(gate_count) - warp.registers;
    if (more > block.spare_registers) continue;
    block.spare_registers -= more;
    warp.registers += more;
    wake_paths(warp, Path::State::held);
  }
}

void change_registers(Warp& warp) {
  const Path& first = warp.paths.front();
  const Kernel& kernel = *warp.grid->kernel;
  if (!kernel.can_change_registers) {
    wake_paths(warp, Path::State::at_gate);
    return;
  }
  if (warp.registers == 0) warp.registers = kernel.registers;
  warp.last_register_change = first.site();
  const std::uint32_t wanted = first.operand(gate_count);
  const bool wants_more = gate_of(first) == Gate::more_registers;
  if (wants_more ? wanted < warp.registers : wanted > warp.registers)
    stop_at_gate(warp, first, GateProblem::registers_wrong_way, wanted, warp.registers);
  if (wants_more) {
    hold(warp);
  } else {
    warp.block->spare_registers += warp.registers - wanted;
    warp.registers = wanted;
    wake_paths(warp, Path::State::at_gate);
  }
  share_out_registers(*warp.block);
}

}  // namespace

void arrive_at_gate(Warp& warp, Path path) {
  warp.block->has_gates = true;
  if (gate_of(path) == Gate::cluster_wait) return wait_for_cluster(warp, path);
  path.state = Path::State::at_gate;
  add_path(warp, path);
  open_gate_if_gathered(warp);
}

void open_gate_if_gathered(Warp& warp) {
  Lanes gathered = 0;
  for (const Path& path : warp.paths)
    gathered |= path.state == Path::State::at_gate ? path.lanes : 0;
  if (gathered == 0 || gathered != warp.live) return;
  const Path& first = warp.paths.front();
  for (const Path& path : warp.paths) {
    const LaneWords& numbers = path.frame->read(path.instruction().sources[gate_number].slot).low;
    for (const unsigned lane : EachLane{path.lanes}) {
      if (gate_of(path) == gate_of(first) && numbers[lane] == first.operand(gate_number)) continue;
      stop_at_gate(
          {warp, lane_bit(lane), path.site(), GateProblem::warp_split, 0, 0, first.site()});
    }
  }
  switch (gate_of(first)) {
    case Gate::cluster_arrive:
    case Gate::cluster_arrive_relaxed: return arrive_at_cluster_barrier(warp);
    case Gate::fewer_registers:
    case Gate::more_registers: return change_registers(warp);
    default: return arrive_at_named_barrier(warp);
  }
}

bool end_cluster_phase(Cluster& cluster) {
  Core* core = nullptr;
  for (const Block& block : cluster.blocks) {
    for (const Warp& warp : block.warps) {
      if (warp.live == 0) continue;
      if (warp.cluster_arrivals <= cluster.phases) return false;
      core = warp.core;
    }
  }
  if (core == nullptr) return false;
  ++cluster.phases;
  core->tell<&Observer::on_cluster_barrier>(cluster);
  for (Block& block : cluster.blocks) {
    for (Warp& warp : block.warps) wake_paths(warp, Path::State::at_cluster_barrier);
  }
  return true;
}

std::pair<const Warp*, const Path*> find_path(const Block& block, Path::State state) {
  for (const Warp& warp : block.warps) {
    const Path* path = std::ranges::find(warp.paths, state, &Path::state);
    if (path != warp.paths.end()) return {&warp, path};
  }
  return {};
}

bool waits_at_gate(const Block& block) {
  return std::ranges::any_of(block.warps, [](const Warp& warp) {
    return std::ranges::any_of(warp.paths,
                               [](const Path& path) { return path.state >= Path::State::at_gate; });
  });
}

void stop_if_waiting(const Cluster& cluster, Path::State state) {
  for (const Block& block : cluster.blocks) {
    const auto [warp, path] = find_path(block, state);
    if (path == nullptr) continue;
    if (state == Path::State::at_cluster_barrier)
      stop_at_gate(*warp, *path, GateProblem::cluster_never_arrives);
    if (state == Path::State::at_gate) {
      const Path* other = std::ranges::find_if(
          warp->paths, [](const Path& each) { return each.state != Path::State::at_gate; });
      stop_at_gate(*warp, *path, GateProblem::warp_split, 0, 0, other->site());
    }
    if (gate_of(*path) == Gate::more_registers) {
      stop_at_gate(*warp, *path, GateProblem::too_few_registers, path->operand(gate_count),
                   warp->registers);
    }
    stop_at_gate(*warp, *path, GateProblem::too_few_arrive, path->operand(gate_number));
  }
}

void check_warpgroups(const Block& block) {
  constexpr unsigned warpgroup_size = 4;
  for (const Warp& warp : block.warps) {
    if (warp.registers == 0) continue;
    const unsigned first = warp.index / warpgroup_size * warpgroup_size;
    for (unsigned other = first; other < first + warpgroup_size; ++other) {
      if (other < block.warps.size() && block.warps[other].registers == warp.registers) continue;
      stop_at_gate({warp, lane_bit(0), warp.last_register_change, GateProblem::warpgroup_split,
                    warp.registers, other});
    }
  }
}

void reset_gates(Block& block) {
  block.has_gates = false;
  block.named_barriers = {};
  block.spare_registers = 0;
  for (Warp& warp : block.warps)
    warp.cluster_arrivals = warp.may_wait_for_cluster = warp.registers = 0;
}

}  // namespace sim
