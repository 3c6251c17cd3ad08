#include "display/course_lines.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "course/solution.hpp"

namespace cli {

Standings standings_of(const Selection& selection, const Progress& progress) {
  Standings standings;
  for (const support::Exercise* exercise : selection) {
    std::error_code ignored;
    const char* word = has_passed(*exercise, progress) ? "edited" : "";
    if (!fs::exists(exercise->starter, ignored)) word = "missing";
    const auto record = progress.find(exercise->name);
    standings.push_back({exercise, is_solved(*exercise, progress) ? "solved" : word,
                         record != progress.end() ? record->second.medal : Medal::none});
  }
  return standings;
}

std::string score_text(const Standings& standings) {
  int points = 0;
  int max_points = 0;
  for (const Standing& standing : standings) {
    max_points += standing.exercise->points;
    if (standing.solved()) points += standing.exercise->points;
  }
  return fmt::format("{} of {} solved, {} of {} points.",
                     std::ranges::count_if(standings, &Standing::solved), standings.size(), points,
                     max_points);
}

std::string progress_bar(const Standings& standings, int width, const Painter& paint) {
  const std::size_t cells = std::max(width - 2, 2);
  const std::size_t solved = std::ranges::count_if(standings, &Standing::solved);
  // The first pass shows, and the bar is full only when all is done.
  const std::size_t full =
      solved == 0 ? 0 : std::max<std::size_t>(1, cells * solved / standings.size());
  return '[' + paint(Style::good, std::string(full, '#')) +
         paint(Style::faint, std::string(cells - full, '-')) + ']';
}

std::string chapter_line(const Standings& standings, const std::string& chapter,
                         const Painter& paint) {
  std::size_t name_width = 0;
  int count = 0;
  int solved = 0;
  for (const Standing& standing : standings) {
    name_width = std::max(name_width, standing.exercise->chapter.size());
    if (standing.exercise->chapter != chapter) continue;
    ++count;
    if (standing.solved()) ++solved;
  }
  return paint(Style::strong, fmt::format("{:{}}", chapter, name_width)) +
         paint(solved == count ? Style::good : Style::faint,
               fmt::format("  {} of {} solved", solved, count));
}

std::string exercise_line(const Standings& standings, const Standing& standing, bool marked,
                          const Painter& paint) {
  std::size_t name_width = 0;
  for (const Standing& each : standings) {
    name_width = std::max(name_width, each.exercise->name.size());
  }
  const support::Exercise& exercise = *standing.exercise;
  return fmt::format(
      "{} {}  {}  {}  {}", marked ? '>' : ' ',
      paint(standing.solved() ? Style::good : Style::notice, fmt::format("{:7}", standing.word)),
      paint(marked ? Style::chosen : Style::plain, fmt::format("{:{}}", exercise.name, name_width)),
      paint(Style::faint, fmt::format("{:2} points", exercise.points)),
      exercise.title + (standing.medal == Medal::none
                            ? ""
                            : paint(Style::good, fmt::format(" ({})", name_of(standing.medal)))));
}

}  // namespace cli
