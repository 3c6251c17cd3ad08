#include "checks/gate_misuse.hpp"

#include <fmt/format.h>

#include "checks/wording.hpp"
#include "engine/program.hpp"

namespace sim {
namespace {

/// A warp that the waiting ones may be missing, and what it does instead.
struct Absentee {
  std::string words;
  Site site = no_site;
};

template <class IsMissing>
Absentee absentee_in(CheckContext context, std::span<const Block> blocks, IsMissing is_missing) {
  for (const Block& block : blocks) {
    for (const Warp& warp : block.warps) {
      if (warp.live == 0 || !is_missing(warp)) continue;
      // The path that is running is in no list.
      if (warp.paths.empty())
        return {thread_name(warp, first_lane(warp.live)) + " waits in a loop"};
      const Path& path = warp.paths.front();
      return {fmt::format("{} waits on {}", thread_name(warp, first_lane(path.lanes)),
                          line_name(context, path.site())),
              path.site()};
    }
  }
  return {"all other threads have exited"};
}

Explanation explain_named_deadlock(const GateMisuse& misuse, const std::string& thread,
                                   const Absentee& absentee) {
  const NamedBarrier& barrier = misuse.warp.block->named_barriers[misuse.value];
  return {"too few threads reach a barrier",
          fmt::format("{} waits at barrier {} for {} threads. Only {} have arrived, and {}.",
                      thread, misuse.value, barrier.expected, barrier.arrived, absentee.words),
          "The count is of all threads that come to this barrier, by bar.sync or by bar.arrive. "
          "Check it, and that all of them name the same barrier equally often."};
}

Explanation explain_lack_of_registers(const GateMisuse& misuse, const std::string& thread) {
  const Block& block = *misuse.warp.block;
  const std::uint64_t at_launch = misuse.warp.grid->kernel->registers;
  return {"setmaxnreg waits for ever",
          fmt::format("{} asks for {} registers, and too few are given back. The block has {} for "
                      "each of its {} threads.",
                      thread, misuse.value, at_launch, block.warps.size() * warp_size),
          fmt::format("The counts of all warpgroups may add up to {} at most. Ask for fewer, or "
                      "have another warpgroup give more back with setmaxnreg.dec.",
                      at_launch * block.warps.size() / 4)};
}

Explanation explain_gate_misuse(CheckContext context, const GateMisuse& misuse,
                                const Absentee& absentee) {
  using Problem = GateMisuse::Problem;
  const std::string thread = capitalised(thread_name(misuse.warp, first_lane(misuse.lanes)));
  const std::string other_line = line_name(context, misuse.other);
  constexpr const char* pairs_cause =
      "Each thread arrives at the cluster's barrier and then waits, by turns. cluster.sync() does "
      "both.";
  switch (misuse.problem) {
    case Problem::warp_split:
      return {"a warp is split at a barrier",
              fmt::format("{} is here, while others of its warp wait for something else, on {}.",
                          thread, other_line),
              "A warp arrives as a whole, so all its lanes must come to the same barrier. Take "
              "this out of any condition that differs within a warp."};
    case Problem::no_such_barrier:
      return {"no such barrier", fmt::format("{} named barrier {}.", thread, misuse.value),
              "A block has the barriers 0 to 15, and __syncthreads() uses barrier 0."};
    case Problem::impossible_count:
      return {
          "impossible count at a barrier",
          fmt::format("{} gave the barrier a count of {}.", thread, misuse.value),
          "The count is of threads, not of warps. It must be a multiple of 32, from 32 to 1,024."};
    case Problem::shares_barrier_0:
      return {"barrier 0 is in use",
              fmt::format("{} used barrier 0 for {} threads, while others wait for the whole block "
                          "on {}.",
                          thread, misuse.value, other_line),
              "__syncthreads() uses barrier 0. Give this barrier a number from 1 to 15."};
    case Problem::counts_differ:
      return {"counts differ at a barrier",
              fmt::format("{} gave the barrier a count of {}, while others gave it {} on {}.",
                          thread, misuse.value, misuse.other_value, other_line),
              "All who meet at a barrier must give the same count: that of the threads which wait "
              "and those which only arrive, together. Separate groups need separate barriers."};
    case Problem::too_few_arrive: return explain_named_deadlock(misuse, thread, absentee);
    case Problem::arrives_twice:
      return {"second arrival at the cluster's barrier",
              thread + " arrived again, and had not waited since it last did.", pairs_cause};
    case Problem::waits_without_arriving:
      return {"wait at the cluster's barrier without arriving",
              thread + " waits for its cluster, and has not itself arrived.", pairs_cause};
    case Problem::cluster_never_arrives:
      return {"not all threads reach the cluster's barrier",
              fmt::format("{} waits here for its whole cluster, but {}.", thread, absentee.words),
              "Every thread of every block in the cluster must call cluster.sync(), unless it has "
              "exited. Take the call out of any condition that differs between threads."};
    case Problem::registers_wrong_way:
      return {"setmaxnreg goes the wrong way",
              fmt::format("{} has {} registers, and asked for {}.", thread, misuse.other_value,
                          misuse.value),
              "setmaxnreg.inc may only raise the count, and setmaxnreg.dec only lower it. The "
              "count at the start follows from __launch_bounds__."};
    case Problem::too_few_registers: return explain_lack_of_registers(misuse, thread);
    case Problem::warpgroup_split: break;
  }
  return {"setmaxnreg in part of a warpgroup",
          fmt::format("{} set its registers to {}, and warp {} did not.", thread, misuse.value,
                      misuse.other_value),
          "All four warps of a warpgroup, 128 threads, must run the same setmaxnreg. Put it before "
          "any condition that picks one warp or one thread."};
}

}  // namespace

void report_gate_misuse(CheckContext context, const GateMisuse& misuse) {
  const Block& block = *misuse.warp.block;
  Absentee absentee{"", misuse.other};
  if (misuse.problem == GateMisuse::Problem::too_few_arrive) {
    absentee = absentee_in(context, {&block, 1}, [&](const Warp& warp) {
      return !has_lane(block.named_barriers[misuse.value].waiting_warps, warp.index);
    });
  } else if (misuse.problem == GateMisuse::Problem::cluster_never_arrives) {
    absentee = absentee_in(context, block.cluster->blocks, [&](const Warp& warp) {
      return warp.cluster_arrivals <= block.cluster->phases;
    });
  }
  context.findings
      .in_kernel("barrier", misuse.warp, lane_bit(first_lane(misuse.lanes)), misuse.site,
                 absentee.site)
      .explanation = explain_gate_misuse(context, misuse, absentee);
}

}  // namespace sim
