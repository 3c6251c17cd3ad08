#include "profile/profile_text.hpp"

#include <fmt/format.h>

#include <span>

#include "profile/advice.hpp"
#include "profile/metrics.hpp"
#include "report/render.hpp"
#include "support/text.hpp"
#include "system/layout.hpp"

namespace cli {
namespace {

constexpr int profile_width = 100;
constexpr std::size_t most_shown_launches = 12;

std::string paragraph(const std::string& text, const char* indent = "") {
  return text.empty() ? "" : text_of_lines(wrap_to_width(indent + text, profile_width));
}

std::string advice_text(const sim::Estimate& launch, const sim::Peaks& peaks,
                        const support::fs::path& root) {
  const Advice advice = advice_for(launch, peaks);
  const support::fs::path lesson = root / "chapters" / advice.lesson / "README.md";
  return advice.bound + ' ' + advice.remedy +
         (exists(lesson) ? " See " + support::shown_path(lesson) + '.' : "");
}

std::string busiest_text(const sim::Estimate& launch) {
  constexpr std::size_t most = 3;
  std::string text;
  for (const sim::Load& load : std::span(launch.loads).first(std::min(most, launch.loads.size())))
    text += fmt::format("{} {} {:.0f}%", text.empty() ? "Busiest:" : ",", load_title(load.name),
                        100 * load.share);
  return text.empty() ? "" : text + '.';
}

std::string costliest_lines_text(const sim::Estimate& launch) {
  constexpr std::size_t most = 3;
  std::vector<sim::LineCost> lines = launch.lines;
  std::ranges::stable_sort(lines, std::greater(),
                           [&](const sim::LineCost& line) { return share_of(line, launch); });
  std::string text;
  for (const sim::LineCost& line : std::span(lines).first(std::min(most, lines.size()))) {
    if (share_of(line, launch) < 0.05) break;
    const std::string file =
        line.where.file == launch.where.file ? "" : support::shown_path(line.where.file) + ':';
    text += cut_to_width(fmt::format("  {:3.0f}% {}{:>4} | {}", 100 * share_of(line, launch), file,
                                     line.where.line, sim::source_text(line.where)),
                         profile_width) +
            '\n';
  }
  return text;
}

std::string metrics_text(const sim::Estimate& launch, const sim::Card& card) {
  const std::vector<Metric> metrics = metrics_of(launch, card);
  const std::size_t rows = (metrics.size() + 1) / 2;
  std::string text;
  for (std::size_t row = 0; row < rows; ++row) {
    text += fmt::format("  {:<30}", metrics[row].name);
    text += row + rows < metrics.size()
                ? fmt::format("{:<22}{:<30}{}\n", metrics[row].value, metrics[row + rows].name,
                              metrics[row + rows].value)
                : metrics[row].value + '\n';
  }
  return text;
}

std::string launch_text(const ProfiledRun& run, std::size_t number, const sim::Card& card,
                        const support::fs::path& root) {
  const sim::Estimate& launch = run.profile.estimates[number];
  const std::size_t launches = run.launches_of(number);
  std::string text = shown_launch(launch);
  if (card.has_times()) text += ": an estimated " + shown_time(launch.microseconds);
  if (launches > 1) text += fmt::format(", launched {} times", launches);
  text += '\n';
  if (card.has_times())
    text += paragraph(advice_text(launch, run.profile.peaks, root), "  ") +
            paragraph(busiest_text(launch), "  ");
  for (const sim::Doubt doubt : launch.doubts) text += paragraph("Note: " + words_for(doubt), "  ");
  if (!launch.is_library) text += '\n' + costliest_lines_text(launch);
  return text + '\n' + metrics_text(launch, card) + '\n';
}

std::string total_text(const ProfiledRun& run) {
  if (run.microseconds == 0) return "";
  std::string text =
      run.size.empty() ? "With its copies, the work on the card" : "A call at " + run.size;
  text += " takes an estimated " + shown_time(run.microseconds) + '.';
  if (run.solution_microseconds > 0)
    text += " The solution takes " + shown_time(run.solution_microseconds) + '.';
  return paragraph(text);
}

}  // namespace

std::string profile_text(const Profiled& profiled, const support::fs::path& root) {
  std::string text;
  for (const ProfiledRun& run : profiled.runs) {
    const std::size_t count = run.profile.estimates.size();
    if (!run.size.empty())
      text += fmt::format("{} at {}, for the {}\n\n", profiled.exercise, run.size,
                          profiled.card->title);
    for (const std::size_t number : main_launches(run, most_shown_launches))
      text += launch_text(run, number, *profiled.card, root);
    if (const auto borrowed = std::ranges::count_if(run.profile.spans, &sim::Span::is_borrowed);
        borrowed > 0) {
      text += paragraph(
          fmt::format("Note: {} launches were not sampled, since their kernels had many estimates "
                      "already. Each takes the one that is nearest in its number of blocks.",
                      borrowed));
    }
    if (count == 0) text += "No kernel was launched.\n";
    if (count > most_shown_launches)
      text += fmt::format("{} shorter launches are left out; --json has them all.\n",
                          count - most_shown_launches);
  }
  for (const ProfiledRun& run : profiled.runs) text += total_text(run);
  for (const Attempt& attempt : profiled.earlier_attempts)
    text +=
        fmt::format("  Your attempt of {}: {}\n", attempt.time, shown_time(attempt.microseconds));
  return text + paragraph(medal_note(profiled)) + paragraph(accuracy_note(*profiled.card));
}

std::string medal_text(const Profiled& profiled, const support::fs::path& root) {
  std::string text = medal_note(profiled);
  if (text.empty() || profiled.medal == Medal::gold) return paragraph(text);
  const ProfiledRun& run = *std::ranges::max_element(
      profiled.runs, {},
      [](const ProfiledRun& each) { return each.microseconds / each.solution_microseconds; });
  for (const std::size_t number : main_launches(run, 1)) {
    const sim::Estimate& launch = run.profile.estimates[number];
    text += fmt::format(" `{}` takes longest. {}", support::printable(launch.kernel),
                        advice_text(launch, run.profile.peaks, root));
  }
  return paragraph(text);
}

}  // namespace cli
