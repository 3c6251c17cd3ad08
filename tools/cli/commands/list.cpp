#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>

#include "commands/commands.hpp"
#include "course/selection.hpp"
#include "display/course_lines.hpp"
#include "paths/paths.hpp"
#include "profile/medal_json.hpp"
#include "support/json_text.hpp"
#include "support/manifest.hpp"
#include "system/layout.hpp"

namespace cli {
namespace {

void print_course_json(const Standings& standings) {
  nlohmann::json document;
  document["format"] = support::output_format;
  document["exercises"] = nlohmann::json::array();
  for (const Standing& standing : standings) {
    const support::Exercise& exercise = *standing.exercise;
    document["exercises"].push_back({{"name", exercise.name},
                                     {"chapter", exercise.chapter},
                                     {"title", exercise.title},
                                     {"points", exercise.points},
                                     {"file", exercise.starter.string()},
                                     {"solved", standing.solved()},
                                     {"medal", medal_json(standing.medal)}});
  }
  fmt::print("{}", support::json_text(document));
}

TextLines offer_of_paths(const Workspace& workspace) {
  std::vector<std::string> names;
  for (const CoursePath& path : course_paths(workspace))
    names.push_back(path.name + (path.name == followed_path(workspace) ? " (yours)" : ""));
  if (names.empty()) return {};
  return {fmt::format("Paths: {}. See: {} path", fmt::join(names, ", "), workspace.command)};
}

/// @param folded shows the exercises of the next one's chapter only
TextLines course_listing(const Workspace& workspace, const Standings& standings, bool folded) {
  const Painter paint = Painter::for_output();
  const auto unsolved = std::ranges::find_if_not(standings, &Standing::solved);
  const support::Exercise* next = unsolved == standings.end() ? nullptr : unsolved->exercise;
  TextLines lines;
  std::string chapter;
  for (const Standing& standing : standings) {
    if (standing.exercise->chapter != chapter) {
      chapter = standing.exercise->chapter;
      lines.push_back(chapter_line(standings, chapter, paint));
    }
    if (!folded || (next != nullptr && next->chapter == chapter)) {
      lines.push_back(exercise_line(standings, standing, standing.exercise == next, paint));
    }
  }
  append_lines(lines, {"", score_text(standings)});
  if (next != nullptr) {
    lines.push_back(fmt::format("Next: {} check {}", workspace.command, next->name));
  }
  if (standings.size() == workspace.manifest.exercises.size())
    append_lines(lines, offer_of_paths(workspace));
  if (folded) {
    lines.push_back(
        fmt::format("To see more: {0} list CHAPTER, or {0} list --all", workspace.command));
  }
  return lines;
}

}  // namespace

Exit list_command(const Workspace& workspace, const ListOptions& options) {
  const std::vector<support::Exercise>& course = workspace.manifest.exercises;
  const Selection selection =
      options.names.empty() ? whole_course(course) : select_exercises(course, options.names);
  const Standings standings = standings_of(selection, load_progress(workspace.progress_file));
  if (options.json) {
    print_course_json(standings);
    return Exit::ok;
  }
  TextLines lines = course_listing(workspace, standings, false);
  if (isatty(STDOUT_FILENO) != 0) {
    const WindowSize window = window_size();
    const bool may_fold = !options.all && options.names.empty();
    if (may_fold && static_cast<int>(lines.size()) >= window.rows) {
      lines = course_listing(workspace, standings, true);
    }
    // A title that wrapped would break the columns.
    for (std::string& line : lines) {
      const bool is_exercise = line.starts_with(' ') || line.starts_with('>');
      if (is_exercise && shown_width(line) > window.cols) {
        line = cut_to_width(line, window.cols - 3) + "...";
      }
    }
  }
  fmt::print("{}", text_of_lines(lines));
  return Exit::ok;
}

}  // namespace cli
