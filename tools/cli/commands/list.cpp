#include <fmt/format.h>

#include <algorithm>

#include "commands/commands.hpp"
#include "course/selection.hpp"
#include "support/json_text.hpp"
#include "support/manifest.hpp"

namespace cli {
namespace {

void print_course_json(const std::vector<support::Exercise>& course, const Progress& progress) {
  nlohmann::json document;
  document["format"] = support::output_format;
  document["exercises"] = nlohmann::json::array();
  for (const support::Exercise& exercise : course) {
    document["exercises"].push_back({{"name", exercise.name},
                                     {"chapter", exercise.chapter},
                                     {"title", exercise.title},
                                     {"points", exercise.points},
                                     {"file", exercise.starter.string()},
                                     {"solved", is_solved(exercise, progress)}});
  }
  fmt::print("{}", support::json_text(document));
}

const char* standing(const support::Exercise& exercise, const Progress& progress) {
  if (is_solved(exercise, progress)) return "solved";
  if (!fs::exists(exercise.starter)) return "missing";
  const auto record = progress.find(exercise.name);
  return record != progress.end() && !record->second.passed_digest.empty() ? "edited" : "";
}

void print_course(const Workspace& workspace, const Progress& progress) {
  const std::vector<support::Exercise>& course = workspace.manifest.exercises;
  std::size_t name_width = 0;
  for (const support::Exercise& exercise : course)
    name_width = std::max(name_width, exercise.name.size());

  std::string chapter;
  int solved = 0;
  int points = 0;
  int max_points = 0;
  for (const support::Exercise& exercise : course) {
    if (exercise.chapter != chapter) fmt::print("{}\n", chapter = exercise.chapter);
    fmt::print("  {:7}  {:{}}  {:3} points  {}\n", standing(exercise, progress), exercise.name,
               name_width, exercise.points, exercise.title);
    max_points += exercise.points;
    if (is_solved(exercise, progress)) {
      ++solved;
      points += exercise.points;
    }
  }
  fmt::print("\n{} of {} solved, {} of {} points.\n", solved, course.size(), points, max_points);
  if (const support::Exercise* next = next_unsolved(course, progress)) {
    fmt::print("Next: {} check {}\n", workspace.command, next->name);
  }
}

}  // namespace

Exit list_command(const Workspace& workspace, const ListOptions& options) {
  const Progress progress = load_progress(workspace.progress_file);
  if (options.json) {
    print_course_json(workspace.manifest.exercises, progress);
  } else {
    print_course(workspace, progress);
  }
  return Exit::ok;
}

}  // namespace cli
