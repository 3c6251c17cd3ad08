#include "timing/duration.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/device.hpp"

namespace sim::timing {
namespace {

constexpr double most_played_instructions = 1'200'000;
constexpr double most_played_lines = 1'500'000;
constexpr std::uint64_t fewest_waves = 3;
constexpr std::uint64_t most_waves = 12;

/// What playing a block costs, as a part of what a launch may.
double effort_of_a_block(const SampledLaunch& launch) {
  double lines = 0;
  launch.sample.for_each_request(*launch.sample.typical[0],
                                 [&](const Request&, const Pattern& pattern, double times) {
                                   lines += times * pattern.touch_count;
                                 });
  const double instructions = std::reduce(launch.instructions.begin(), launch.instructions.end()) /
                              static_cast<double>(launch.instructions.size());
  return std::max(instructions / most_played_instructions, lines / most_played_lines);
}

double atomics_of_a_block(const Sample& sample) {
  double requests = 1e-9;
  for (const BlockTrace* block : sample.typical) {
    sample.for_each_request(*block, [&](const Request&, const Pattern& pattern, double times) {
      if (pattern.kind == AccessKind::atomic && pattern.space == Space::global) requests += times;
    });
  }
  return requests / static_cast<double>(sample.typical.size());
}

/// Typical blocks at even steps from the lightest to the heaviest, in a mixed order.
std::vector<std::size_t> choose_blocks(const std::vector<double>& instructions, std::size_t count,
                                       bool needs_heaviest) {
  std::vector<std::size_t> by_work(instructions.size());
  std::iota(by_work.begin(), by_work.end(), 0);
  std::ranges::stable_sort(by_work, {}, [&](std::size_t block) { return instructions[block]; });
  std::size_t stride = count * 5 / 8 + 1;
  while (std::gcd(stride, count) != 1) ++stride;
  std::vector<std::size_t> chosen;
  for (std::size_t turn = 0; turn < count; ++turn) {
    const std::size_t rank = count - 1 - turn * stride % count;
    chosen.push_back(by_work[(2 * rank + 1) * by_work.size() / (2 * count)]);
  }
  if (needs_heaviest) chosen[0] = by_work.back();
  return chosen;
}

double l1_bytes(const SampledLaunch& launch) {
  constexpr std::uint64_t step = 32 << 10;
  const Target& target = *launch.plan.device->target;
  const std::uint64_t shared =
      launch.resident * (launch.plan.kernel->static_shared_bytes +
                         launch.plan.dynamic_shared_bytes + target.reserved_shared_bytes_per_block);
  return static_cast<double>(
      target.l1_and_shared_bytes -
      std::min(round_up(shared, step), target.shared_bytes_per_multiprocessor));
}

Footprint footprint_of(const SampledLaunch& launch, const Rates& rates) {
  const GridPlan& plan = launch.plan;
  const auto blocks = static_cast<double>(volume(plan.blocks));
  const double resident =
      std::min(blocks, 1.0 * launch.resident * plan.device->target->multiprocessors);
  Footprint footprint = find_footprint(
      launch.sample,
      {blocks, resident, {1, 1.0 * plan.blocks[0], 1.0 * plan.blocks[0] * plan.blocks[1]}}, rates);
  const double stack_bytes =
      resident * static_cast<double>(volume(plan.threads) * plan.kernel->local_bytes);
  const double misses = std::max(1 - rates.l2_megabytes * (1 << 20) / (stack_bytes + 1), 0.0);
  footprint.allocations[local_memory] = {misses, misses};
  return footprint;
}

/// The blocks that were not played follow at the pace of the middle ones that were.
double extrapolated(const Played& played, double blocks, std::size_t resident) {
  const std::vector<double>& starts = played.block_starts;
  const auto count = static_cast<double>(starts.size());
  if (blocks == count) return played.cycles;
  const std::size_t waves = (starts.size() - 1) / resident;
  const std::size_t first = (waves + 2) / 3;
  const auto mean_start = [&](std::size_t wave) {
    // Blocks of a wave may start far apart, so each is compared with the one in its place.
    const auto some = std::span(starts).subspan(wave * resident, starts.size() - waves * resident);
    return std::reduce(some.begin(), some.end()) / static_cast<double>(some.size());
  };
  const double pace =
      (mean_start(waves) - mean_start(first)) / static_cast<double>((waves - first) * resident);
  const double busiest =
      std::max({played.issue, std::ranges::max(played.pipes), played.l1, played.constant,
                played.link, played.l2, played.dram, played.atomics});
  return played.cycles + (blocks - count) * std::max(pace, busiest / count);
}

}  // namespace

Duration find_duration(const SampledLaunch& launch, const Rates& rates) {
  const std::uint64_t all_blocks = volume(launch.plan.blocks);
  const std::uint64_t multiprocessors = launch.plan.device->target->multiprocessors;
  const std::uint64_t blocks = (all_blocks + multiprocessors - 1) / multiprocessors;
  const std::uint64_t resident = launch.resident;
  const double effort = effort_of_a_block(launch);

  // Whole waves are left out, so the last one is as full as it really is.
  const auto affordable = static_cast<std::uint64_t>(1 / (effort * static_cast<double>(resident)));
  const std::uint64_t waves = (blocks + resident - 1) / resident;
  const std::uint64_t count =
      blocks -
      (waves - std::min(waves, std::clamp(affordable, fewest_waves, most_waves))) * resident;
  const double part = std::min(
      {1.0, 1 / (effort * static_cast<double>(count)), launch.sample.typical[0]->kept_part()});

  const ScriptWriter writer(launch.code, launch.flow);
  const double share = static_cast<double>(blocks) / static_cast<double>(all_blocks);
  const double crowding = 1 / (share * static_cast<double>(multiprocessors));
  Shift shift{launch.code,
              writer,
              launch.sample,
              {},
              launch.resident,
              rates.block_interval * crowding * part,
              launch.plan.kernel->local_bytes};
  std::map<std::size_t, BlockScript> scripts;
  for (const std::size_t block : choose_blocks(launch.instructions, count, waves <= 2)) {
    if (!scripts.contains(block))
      scripts[block] = writer.write(*launch.sample.typical[block], part);
    shift.blocks.push_back(&scripts[block]);
  }

  const Footprint footprint = footprint_of(launch, rates);
  const double queueing = rates.read_queueing + (rates.mixed_queueing - rates.read_queueing) *
                                                    std::min(2 * footprint.write_share, 1.0);
  const double atomic_cycles =
      footprint.atomic_cycles / static_cast<double>(blocks) / atomics_of_a_block(launch.sample);
  Duration duration{.chain_cycles = launch.plan.grid_workspace == 0 ? footprint.chain_cycles : 0,
                    .least_read_bytes = footprint.read_bytes,
                    .busiest_blocks = static_cast<double>(blocks),
                    .played = {},
                    .scale = static_cast<double>(blocks) / static_cast<double>(count) / part};
  // The busier DRAM is, the longer a read waits, and the less busy it is. This plays with a guess
  // at how busy, and returns how much busier it then was.
  const auto error_with = [&](double guess) {
    duration.played = play(shift, {rates, footprint, l1_bytes(launch), share, crowding,
                                   queueing * guess / (1 - guess), atomic_cycles});
    duration.cycles = extrapolated(duration.played, duration.busiest_blocks, resident) / part;
    return duration.played.dram * duration.scale / duration.cycles - guess;
  };
  std::pair low(0.0, error_with(0));
  if (low.second < 0.1) return duration;
  const double most = std::min(low.second, 0.97);
  std::pair high(most, error_with(most));
  for (int turn = 0; turn < 6 && high.second < -0.01; ++turn) {
    const double guess =
        low.first + (high.first - low.first) * low.second / (low.second - high.second);
    const double error = error_with(guess);
    if (std::abs(error) < 0.01) break;
    // Halving the other end's weight keeps the search from creeping up from one side.
    (error > 0 ? high : low).second /= turn > 0 ? 2 : 1;
    (error > 0 ? low : high) = {guess, error};
    high.second = std::min(high.second, -0.011);
  }
  return duration;
}

}  // namespace sim::timing
