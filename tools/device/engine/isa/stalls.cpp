#include "engine/isa/stalls.hpp"

#include <algorithm>

#include "engine/core.hpp"
#include "engine/gates.hpp"

namespace sim {
namespace {

using AsyncProblem = AsyncMisuse::Problem;

constexpr unsigned tries_between_looks = 4096;
constexpr unsigned tries_of_a_stalled_warp = 256;

/// Since the block's last progress.
struct Stall {
  Lanes lanes = 0;
  unsigned tries = 0;
  AsyncMisuse report{};
};
using Stalls = std::vector<Stall>;

bool is_stalled(const Warp& warp, const Stall& stall) {
  Lanes waiting = stall.tries >= tries_of_a_stalled_warp ? stall.lanes : 0;
  for (const Path& path : warp.paths) {
    if (path.state != Path::State::ready && path.state != Path::State::yielded)
      waiting |= path.lanes;
  }
  return (warp.live & ~waiting) == 0;
}

/// Bytes that never come explain all other waits, and a barrier explains a warp that is missing.
int remoteness_of(const AsyncMisuse* stall) {
  if (stall->problem == AsyncProblem::bytes_differ) return 0;
  return stall->problem == AsyncProblem::endless_wait ? 1 : 2;
}

Stall& stall_of(Block& block, const Warp& warp) {
  return block.while_running.attached<Stalls>(block.warps.size())[warp.index];
}

void stop_if_all_are_stalled(Cluster& cluster) {
  std::vector<const AsyncMisuse*> reports;
  for (Block& block : cluster.blocks) {
    for (const Warp& warp : block.warps) {
      const Stall& stall = stall_of(block, warp);
      if (!is_stalled(warp, stall)) return;
      if (stall.tries >= tries_of_a_stalled_warp) reports.push_back(&stall.report);
    }
  }
  AsyncMisuse cause = **std::ranges::min_element(reports, {}, remoteness_of);
  // Warps that are held at a named barrier, or for registers, are the ones that the rest miss.
  if (cause.problem != AsyncProblem::bytes_differ) stop_if_waiting(cluster, Path::State::held);
  for (const AsyncMisuse* report : reports) {
    if (report->problem == AsyncProblem::endless_wait && report->site != cause.site)
      cause.other = report;
  }
  stop_for(cause);
}

}  // namespace

void stop_for(const AsyncMisuse& misuse) {
  misuse.warp->core->tell<&Observer::on_async_misuse>(misuse);
  throw KernelStop{misuse.problem <= AsyncProblem::size_misaligned
                       ? KernelStop::Reason::misaligned_address
                       : KernelStop::Reason::misuse,
                   misuse.warp, misuse.lane, misuse.site, ""};
}

void note_stall(Warp& warp, Lanes lanes, const AsyncMisuse& stall) {
  Stall& own = stall_of(*warp.block, warp);
  own.lanes |= lanes;
  own.report = stall;
  if (++own.tries % tries_between_looks == 0) stop_if_all_are_stalled(*warp.block->cluster);
}

void note_progress(Block& block) {
  auto* stalls = block.while_running.find_attached<Stalls>();
  if (stalls == nullptr) return;
  for (Stall& stall : *stalls) stall.lanes = stall.tries = 0;
}

}  // namespace sim
