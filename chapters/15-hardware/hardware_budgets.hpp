// Budgets on what a kernel takes of a multiprocessor, on its idle lanes, and on prefetches.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "harness/api/budget_parts.hpp"
#include "harness/api/work_order.hpp"
#include "harness/cases.hpp"

namespace hardware {

using namespace harness;
using Verdict = std::optional<sim::Finding>;
using Kind = sim::Step::Kind;

constexpr int warp_size = 32;

/// The same demand, with advice that suits the exercise.
inline Budget advising(const std::string& advice, const Budget& budget) {
  return [=](const Measurement& run) {
    Verdict finding = budget(run);
    if (finding) finding->cause = advice;
    return finding;
  };
}

inline Verdict low_occupancy(const sim::Launch& launch, double share) {
  const std::uint64_t threads = launch.block[0] * launch.block[1] * launch.block[2];
  const std::uint64_t warps = (threads + warp_size - 1) / warp_size;
  const double resident = launch.resident_blocks * warps;
  const double wanted = share * launch.warp_slots;
  if (resident < wanted) {
    return missed_budget(
        "low occupancy", launch.where,
        "a multiprocessor holds " + figure(resident) + " warps of this kernel, whose blocks have " +
            figure(threads) + " threads, " + figure(launch.registers) +
            " registers for each, and " + figure(launch.shared_bytes) + " bytes of shared memory",
        "at least " + figure(wanted) + " of " + figure(launch.warp_slots),
        "Work out how many blocks fit by registers and by shared memory. Larger blocks share one "
        "array among more warps, and __launch_bounds__ caps the registers.");
  }
  const double working = 1.0 * launch.storing_threads / warp_size / launch.multiprocessors;
  if (working >= wanted) return std::nullopt;
  return missed_budget("the grid leaves the GPU partly empty", launch.where,
                       figure(working) + " warps have work, for each of " +
                           figure(launch.multiprocessors) + " multiprocessors",
                       "at least " + figure(wanted),
                       "Launch as many blocks as fit on one multiprocessor, times the number of "
                       "multiprocessors. The runtime can tell you both.");
}

/// This share of a multiprocessor's warps fit, and the grid has work for that many on each. It is
/// judged on the launch that stores most, so that a small one for a tail does no harm.
inline Budget occupancy_at_least(double share) {
  return [=](const Measurement& run) -> Verdict {
    const auto main = std::ranges::max_element(run.launches, {}, [](const sim::Launch& launch) {
      return launch.totals.global_store_bytes;
    });
    return main == run.launches.end() ? std::nullopt : low_occupancy(*main, share);
  };
}

/// On average over all instructions, at least this many of a warp's lanes run each.
inline Budget busy_lanes_at_least(double lanes, const std::string& advice) {
  return [=](const Measurement& run) -> Verdict {
    double instructions = 0;
    double idle_lanes = 0;
    for (const sim::Launch& launch : run.launches) {
      instructions += launch.instructions;
      idle_lanes += launch.idle_lanes;
    }
    const double measured = warp_size - idle_lanes / std::max(instructions, 1.0);
    if (measured >= lanes) return std::nullopt;
    return missed_budget("divergent warps", run.main_kernel(),
                         figure(measured) + " of 32 lanes are active in an instruction",
                         "at least " + figure(lanes), advice);
  };
}

inline Budget shared_bytes_at_most(int bytes, const std::string& advice) {
  return [=](const Measurement& run) -> Verdict {
    for (const sim::Launch& launch : run.launches) {
      if (std::cmp_less_equal(launch.shared_bytes, bytes)) continue;
      return missed_budget("too much shared memory", launch.where,
                           figure(launch.shared_bytes) + " bytes for each block",
                           "at most " + figure(bytes), advice);
    }
    return std::nullopt;
  };
}

/// Whether a kernel waits for this prefetch to the device, or this one to the host for a kernel.
inline bool is_in_time(const Steps& steps, std::size_t prefetch) {
  const std::vector<bool> is_linked = steps[prefetch].kind == Kind::prefetch_to_device
                                          ? steps_after(steps, prefetch)
                                          : steps_before(steps, prefetch);
  for (std::size_t index = 0; index < steps.size(); ++index) {
    if (is_linked[index] && steps[index].kind == Kind::kernel) return true;
  }
  return false;
}

/// The share of a buffer that prefetches of one kind move in time.
inline double prefetched_share(const Steps& steps, const sim::BufferUse& buffer, Kind kind) {
  std::vector<std::pair<std::uint64_t, std::uint64_t>> ranges;
  for (std::size_t index = 0; index < steps.size(); ++index) {
    const sim::Step& step = steps[index];
    if (step.kind == kind && is_in_time(steps, index))
      ranges.emplace_back(step.address, step.address + step.amount);
  }
  std::ranges::sort(ranges);
  std::uint64_t covered = 0;
  std::uint64_t reached = buffer.address;
  for (const auto& [first, end] : ranges) {
    const std::uint64_t from = std::max(first, reached);
    reached = std::clamp(end, reached, buffer.address + buffer.bytes);
    if (reached > from) covered += reached - from;
  }
  return 1.0 * covered / buffer.bytes;
}

/// Nine tenths of the named buffer go to the device before a kernel, or to the host after one.
inline Budget prefetched(const std::string& name, Kind kind) {
  return [=](const Measurement& run) -> Verdict {
    constexpr double wanted = 0.9;
    const auto buffer = std::ranges::find(run.buffers, name, &sim::BufferUse::name);
    const double share =
        buffer == run.buffers.end() ? 0 : prefetched_share(run.steps, *buffer, kind);
    if (share >= wanted) return std::nullopt;
    const bool is_to_device = kind == Kind::prefetch_to_device;
    return missed_budget(
        is_to_device ? "the kernel must stop for pages" : "the caller must stop for pages",
        run.main_kernel(),
        percent(share) + " of `" + name + "` is prefetched to the " +
            (is_to_device ? "device before" : "host after") + " the kernel",
        "at least " + percent(wanted),
        std::string("Queue the prefetch ") + (is_to_device ? "before" : "after") +
            " the launch, and give its size in bytes.");
  };
}

}  // namespace hardware
