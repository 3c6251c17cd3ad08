#include "profile/metrics.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "support/text.hpp"

namespace cli {
namespace {

std::string three_digits(double value) {
  int decimals = value < 99.95 ? 1 : 0;
  if (value < 9.995) decimals = 2;
  return fmt::format("{:.{}f}", value, decimals);
}

std::string percent(double share) { return fmt::format("{:.0f}%", 100 * share); }

std::string shown_sides(const std::array<std::uint32_t, 3>& sides) {
  if (sides[2] != 1) return fmt::format("({}, {}, {})", sides[0], sides[1], sides[2]);
  return sides[1] != 1 ? fmt::format("({}, {})", sides[0], sides[1]) : std::to_string(sides[0]);
}

}  // namespace

std::string shown_time(double microseconds) {
  if (microseconds < 999.5) return three_digits(microseconds) + " us";
  return microseconds < 999'500 ? three_digits(microseconds / 1e3) + " ms"
                                : three_digits(microseconds / 1e6) + " s";
}

std::string shown_count(double count) {
  if (count < 999.5) return fmt::format("{:.0f} ", count);
  std::string_view prefixes = "kMGTP";
  count /= 1000;
  while (count >= 999.5 && prefixes.size() > 1) {
    count /= 1000;
    prefixes.remove_prefix(1);
  }
  return three_digits(count) + ' ' + prefixes[0];
}

std::string shown_launch(const sim::Estimate& launch) {
  return fmt::format("{}<<<{}, {}>>>", support::printable(launch.kernel), shown_sides(launch.grid),
                     shown_sides(launch.block));
}

std::vector<Metric> metrics_of(const sim::Estimate& launch, const sim::Card& card) {
  std::vector<Metric> metrics;
  const auto add = [&](bool is_known, const char* name, const std::string& value) {
    if (is_known) metrics.push_back({name, support::trimmed(value)});
  };
  const bool is_timed = card.has_times();
  const double seconds = launch.microseconds * 1e-6;
  const double bytes = launch.dram_read_bytes + launch.dram_written_bytes;
  const double flops = launch.flops + launch.tensor_flops;
  add(true, "Registers Per Thread", std::to_string(launch.registers));
  add(true, "Stack Size (with spills)", fmt::format("{} B", launch.local_bytes));
  add(true, "Shared Memory Per Block", shown_count(static_cast<double>(launch.shared_bytes)) + 'B');
  add(true, "Theoretical Occupancy", percent(launch.occupancy));
  add(true, "Block Limit",
      fmt::format("{}, by {}", launch.resident_blocks,
                  support::replaced(launch.occupancy_limit, "-", " ")));
  add(is_timed, "Achieved Occupancy", percent(launch.achieved_occupancy));
  add(true, "Waves Per SM", three_digits(launch.waves));
  add(true, "Avg. Active Threads Per Warp", fmt::format("{:.1f}", launch.active_lanes));
  add(true, "Executed Instructions", shown_count(launch.instructions));
  add(true, "FLOPs", shown_count(flops));
  add(is_timed && flops > 0, "Achieved FLOP/s", shown_count(flops / seconds));
  add(true, "Global Sectors", shown_count(launch.global_sectors));
  add(launch.shared_wavefronts > 0, "Shared Bank Conflicts", shown_count(launch.bank_conflicts));
  add(is_timed, "DRAM Bytes Read", shown_count(launch.dram_read_bytes) + 'B');
  add(is_timed, "DRAM Bytes Written", shown_count(launch.dram_written_bytes) + 'B');
  add(is_timed, "Memory Throughput", shown_count(bytes / seconds) + "B/s");
  add(is_timed, "L1/TEX Hit Rate", percent(launch.l1_hit_rate));
  add(is_timed, "L2 Hit Rate", percent(launch.l2_hit_rate));
  return metrics;
}

std::string accuracy_note(const sim::Card& card) {
  if (!card.has_times()) {
    return fmt::format(
        "No times are given for the {}, because the model was not measured on it. Counts are "
        "scaled up from a sample of blocks.",
        card.title);
  }
  return fmt::format(
      "Times are estimates for an {} whose caches start empty. Of kernels that were timed on one, "
      "half "
      "were estimated within {}%, and nine in ten within {}%.",
      card.title, card.median_error_percent, card.ninth_decile_percent);
}

std::string medal_note(const Profiled& profiled) {
  const double slowdown = profiled.slowdown();
  if (!profiled.has_medals) return "";
  const auto rank = static_cast<std::size_t>(profiled.medal);
  std::string note = fmt::format("{}: an estimated {} times the solution's time.",
                                 profiled.medal == Medal::none
                                     ? "No medal"
                                     : fmt::format("A {} medal", name_of(profiled.medal)),
                                 three_digits(slowdown));
  if (profiled.medal == Medal::gold) return note;
  return note +
         fmt::format(" For {}, it may be {}.", medal_names.at(rank + 1), medal_limits.at(rank + 1));
}

std::vector<std::size_t> main_launches(const ProfiledRun& run, std::size_t most) {
  const std::vector<sim::Estimate>& estimates = run.profile.estimates;
  std::vector<double> weights(estimates.size());
  for (const sim::Span& span : run.profile.spans) {
    if (span.kind != sim::Step::Kind::kernel) continue;
    const sim::Estimate& launch = estimates.at(span.estimate);
    weights[span.estimate] += launch.microseconds > 0 ? launch.microseconds : launch.instructions;
  }
  std::vector<std::size_t> chosen(estimates.size());
  std::iota(chosen.begin(), chosen.end(), 0);
  std::ranges::stable_sort(chosen, std::greater(),
                           [&](std::size_t launch) { return weights[launch]; });
  chosen.resize(std::min(most, chosen.size()));
  std::ranges::sort(chosen);
  return chosen;
}

double share_of(const sim::LineCost& line, const sim::Estimate& launch) {
  return launch.microseconds > 0 ? line.time_share : line.instructions / launch.instructions;
}

}  // namespace cli
