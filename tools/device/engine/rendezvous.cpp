#include "engine/rendezvous.hpp"

#include <algorithm>
#include <utility>

#include "engine/device.hpp"
#include "engine/paths.hpp"

namespace sim {
namespace {

const Path& waiting_path(const Warp& warp, unsigned lane) {
  return *std::ranges::find_if(warp.paths,
                               [&](const Path& path) { return has_lane(path.lanes, lane); });
}

/// The lanes that wait at the same kind of operation as `lane`, with the same mask.
Lanes partners_of(const Warp& warp, unsigned lane) {
  const Instruction& wanted = waiting_path(warp, lane).instruction();
  Lanes same_operation = 0;
  for (const Path& path : warp.paths) {
    if (path.state == Path::State::at_collective &&
        path.instruction().collective == wanted.collective &&
        path.instruction().mode == wanted.mode) {
      same_operation |= path.lanes;
    }
  }
  Lanes partners = 0;
  for (const unsigned other : EachLane{same_operation}) {
    if (warp.sync_masks[other] == warp.sync_masks[lane]) partners |= lane_bit(other);
  }
  return partners;
}

void carry_out(Warp& warp, const Party& party) {
  warp.core->tell<&Observer::on_collective>(warp, party);
  if (const Collective work = party.paths.front().instruction().collective) work(warp, party);
}

void let_go(Warp& warp, Lanes lanes) {
  std::vector<Path> paths;
  for (Path* path = warp.paths.begin(); path != warp.paths.end();) {
    if ((path->lanes & lanes) != 0)
      paths.push_back({path->frame, path->position, path->lanes & lanes});
    path->lanes &= ~lanes;
    if (path->lanes == 0) {
      warp.paths.remove(*path);
    } else {
      ++path;
    }
  }
  warp.at_collective &= ~lanes;
  carry_out(warp, {paths, lanes, warp.sync_masks[first_lane(lanes)]});
  for (const Path& path : paths) add_path(warp, {path.frame, path.position + 1, path.lanes});
}

/// For `__syncthreads_count` and its relatives.
void count_votes(Block& block) {
  std::uint64_t threads = 0;
  std::uint64_t in_favour = 0;
  for (const Warp& warp : block.warps) {
    for (const Path& path : warp.paths) {
      if (path.instruction().result_count == 0) continue;
      threads += lane_count(path.lanes);
      const LaneValues& votes = path.frame->read(path.instruction().sources[0].slot);
      in_favour += lane_count(true_lanes(votes) & path.lanes);
    }
  }
  for (Warp& warp : block.warps) {
    for (const Path& path : warp.paths) {
      const Instruction& instruction = path.instruction();
      if (instruction.result_count == 0) continue;
      std::uint64_t result = in_favour;
      if (BarrierResult{instruction.mode} == BarrierResult::all)
        result = in_favour == threads ? 1 : 0;
      if (BarrierResult{instruction.mode} == BarrierResult::any) result = in_favour != 0 ? 1 : 0;
      for (const unsigned lane : EachLane{path.lanes}) {
        path.frame->registers[instruction.results[0]][lane] = result;
      }
    }
  }
}

}  // namespace

bool meet_at_once(Warp& warp, const Path& path) {
  const Instruction& instruction = path.instruction();
  const Slot slot = instruction.sources[instruction.source_count - 1].slot;
  const LaneWords& masks = path.frame->read(slot).low;
  const Lanes named = masks[first_lane(path.lanes)];
  Lanes differences = 0;
  if (!is_constant(slot)) {
    for (const unsigned lane : EachLane{path.lanes}) differences |= masks[lane] ^ named;
  }
  if (differences != 0 || (named & warp.live) != path.lanes) return false;
  carry_out(warp, {{&path, 1}, path.lanes, named});
  return true;
}

void arrive_at_collective(Warp& warp, Path path) {
  const Instruction& instruction = path.instruction();
  const LaneValues& masks =
      path.frame->read(instruction.sources[instruction.source_count - 1].slot);
  Lanes left_out = 0;
  for (const unsigned lane : EachLane{path.lanes}) {
    warp.sync_masks[lane] = static_cast<Lanes>(masks[lane]);
    left_out |= lane_bit(lane) & ~warp.sync_masks[lane];
  }
  if (left_out != 0) {
    warp.core->tell<&Observer::on_lanes_outside_mask>(warp, path, left_out);
    for (const unsigned lane : EachLane{path.lanes}) warp.sync_masks[lane] = path.lanes;
  }
  path.state = Path::State::at_collective;
  warp.at_collective |= path.lanes;
  add_path(warp, path);
  complete_collectives(warp);
}

void complete_collectives(Warp& warp) {
  for (Lanes left = warp.at_collective; left != 0;) {
    const unsigned lane = first_lane(left);
    const Lanes partners = partners_of(warp, lane);
    if ((warp.sync_masks[lane] & warp.live & ~partners) == 0) let_go(warp, partners);
    left &= ~partners;
  }
}

void break_collective_deadlock(Warp& warp) {
  const unsigned lane = first_lane(warp.at_collective);
  const Lanes partners = partners_of(warp, lane);
  Path stuck = waiting_path(warp, lane);
  stuck.lanes = partners;
  warp.core->tell<&Observer::on_collective_deadlock>(warp, stuck);
  let_go(warp, partners);
}

void release_barrier(Block& block) {
  block.warps.front().core->tell<&Observer::on_barrier>(block);
  if (std::exchange(block.has_votes, false)) count_votes(block);
  for (Warp& warp : block.warps) wake_paths(warp, Path::State::at_barrier);
}

}  // namespace sim
