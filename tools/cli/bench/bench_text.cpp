#include "bench/bench_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "bench/panels.hpp"
#include "report/report.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace cli {
namespace {

constexpr const char* times_legend =
    "Spread is the width of the middle half of the times. A share above 1 is faster.\n";
constexpr const char* coarse_timer_note =
    "This driver is older than CUDA 12.5, so each time includes a launch and a wait.\n";
constexpr const char* counts_legend =
    "A request is one instruction of one warp, a sector is 32 bytes of global memory, and a\n"
    "wavefront is one pass over the banks of shared memory. Fewer is usually faster.\n";

std::string without_trailing_space(std::string line) {
  line.erase(line.find_last_not_of(' ') + 1);
  return line + '\n';
}

std::string shown_share(const std::optional<double>& share) {
  if (!share) return "";
  return *share >= 0.01 ? fmt::format("{:.3f}", *share) : fmt::format("{:.2g}", *share);
}

std::string times_table(const Panel& panel) {
  std::size_t width = 0;
  bool has_library = false;
  bool has_copy = false;
  for (const PanelRow& row : panel.rows) {
    width = std::max(width, row.label.size());
    has_library = has_library || (row.figures && row.figures->share_of_library);
    has_copy = has_copy || (row.figures && row.figures->share_of_copy);
  }
  const auto line = [&](const std::string& label, const std::string& time,
                        const std::string& spread, const std::string& rate,
                        const std::string& of_library, const std::string& of_copy) {
    return without_trailing_space(
        fmt::format("  {:{}} {:>10} {:>7} {:>8}{:>{}} {:>8}", label, width, time, spread, rate,
                    has_library ? of_library : "", has_library ? 12 : 0, has_copy ? of_copy : ""));
  };
  std::string table =
      panel.title + '\n' + line("", "median ms", "spread", panel.unit(), "of library", "of copy");
  for (const PanelRow& row : panel.rows) {
    if (!row.figures) {
      table += fmt::format("  {:{}}  {}\n", row.label, width, row.absence);
      continue;
    }
    const Figures& figures = *row.figures;
    table +=
        line(row.label, fmt::format("{:.4f}", figures.seconds.median * 1e3),
             fmt::format("{:.1f}%", figures.seconds.spread() * 100), panel.shown_rate(figures.rate),
             shown_share(figures.share_of_library), shown_share(figures.share_of_copy));
  }
  return table;
}

/// Leaves out what is 0 for everybody, and the counts that only budgets need.
std::string counts_table(const BenchResult& result) {
  constexpr int name_width = 26;
  constexpr int column_width = 18;
  std::string table = fmt::format("{}{}: counts of case {} on the simulator\n",
                                  result.exercise + (result.step.empty() ? "" : ", " + result.step),
                                  result.not_timed == "no-benchmark" ? " has no benchmark" : "",
                                  result.counted_case);
  std::string heading(name_width, ' ');
  std::string absences(name_width, ' ');
  for (const Contender& contender : result.contenders) {
    const bool is_step = !result.step.empty() && contender.role == "answer";
    heading += fmt::format("{:>{}}", is_step ? "step" : contender.role, column_width);
    absences += fmt::format("{:>{}}", absence_of(contender), column_width);
  }
  std::string rows;
  for (const sim::CounterField& field : sim::counter_fields()) {
    std::string name(field.name);
    if (name.ends_with("_lanes") || (name.starts_with("global") && name.ends_with("_bytes"))) {
      continue;
    }
    std::string cells;
    bool is_used = false;
    for (const Contender& contender : result.contenders) {
      const auto count = contender.counts.find(name);
      const bool is_known = count != contender.counts.end();
      is_used = is_used || (is_known && count->second > 0);
      cells += fmt::format("{:>{}}", is_known ? std::to_string(count->second) : "", column_width);
    }
    std::ranges::replace(name, '_', ' ');
    if (is_used)
      rows += without_trailing_space(fmt::format("  {:{}}{}", name, name_width - 2, cells));
  }
  table += heading + '\n';
  if (!support::trimmed(absences).empty()) table += without_trailing_space(absences);
  const auto was_counted = [](const Contender& each) { return !each.counts.empty(); };
  const bool is_idle = rows.empty() && std::ranges::any_of(result.contenders, was_counted);
  return table + (is_idle ? "  no memory accesses\n" : rows);
}

std::string why_missing(const BenchResult& result, const Contender& contender,
                        const std::string& command) {
  if (contender.status == support::Status::passed ||
      contender.status == support::Status::not_started)
    return "";
  if (contender.role == "library") {
    return contender.status == support::Status::unavailable
               ? contender.message + '\n'
               : fmt::format("{} failed. {}\n", contender.name, contender.message);
  }
  const std::string which =
      contender.role == "solution"
          ? "--solution"
          : "--file " + support::shell_word(support::shown_path(contender.name));
  return fmt::format("{}Look closer: {} check {} {}\n", contender.message, command, result.exercise,
                     which);
}

}  // namespace

std::string bench_text(const std::vector<BenchResult>& results, const std::string& command) {
  std::vector<std::string> paragraphs;
  const auto any = [&](auto condition) { return std::ranges::any_of(results, condition); };
  if (any([](const BenchResult& result) { return result.not_timed == "no-gpu"; })) {
    paragraphs.emplace_back(
        "This machine has no NVIDIA GPU, so nothing is timed. These are the simulator's counts.\n");
  }
  if (any([](const BenchResult& result) { return result.not_timed == "no-hopper"; })) {
    paragraphs.emplace_back(
        "This GPU is no Hopper, so the exercises for Hopper are counted on the simulator.\n");
  }
  if (const std::string card = card_of(results); !card.empty()) {
    paragraphs.push_back(card + '\n');
    for (const Panel& panel : panels_of(results)) paragraphs.push_back(times_table(panel));
    const bool is_coarse =
        any([](const BenchResult& each) { return each.gpu && each.gpu->timer == "synchronize"; });
    paragraphs.push_back(std::string(times_legend) + (is_coarse ? coarse_timer_note : ""));
  }
  const std::size_t before_counts = paragraphs.size();
  for (const BenchResult& result : results) {
    if (!result.not_timed.empty()) paragraphs.push_back(counts_table(result));
  }
  if (paragraphs.size() > before_counts) paragraphs.emplace_back(counts_legend);

  std::set<std::string> told = {""};
  for (const BenchResult& result : results) {
    for (const Contender& contender : result.contenders) {
      const std::string reason = why_missing(result, contender, command);
      if (told.insert(reason).second) paragraphs.push_back(reason);
    }
  }
  std::string text;
  for (const std::string& paragraph : paragraphs) text += (text.empty() ? "" : "\n") + paragraph;
  return text;
}

}  // namespace cli
