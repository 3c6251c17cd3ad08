#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "commands/commands.hpp"
#include "display/course_lines.hpp"
#include "paths/paths.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace cli {
namespace {

constexpr const char* no_path = "all";

std::string chapter_numbers(const Selection& exercises) {
  std::vector<std::string> numbers;
  for (const support::Exercise* exercise : exercises) {
    const std::string number = exercise->chapter.substr(0, exercise->chapter.find('-'));
    if (numbers.empty() || numbers.back() != number) numbers.push_back(number);
  }
  return fmt::format("{}", fmt::join(numbers, " "));
}

void show_paths(const Workspace& workspace, const std::vector<CoursePath>& paths) {
  const Progress progress = load_progress(workspace.progress_file);
  for (const CoursePath& path : paths) {
    fmt::print("{} {}: {}.\n    Chapters {}.\n    {}\n",
               path.name == followed_path(workspace) ? '>' : ' ', path.name, path.purpose,
               chapter_numbers(path.exercises), score_text(standings_of(path.exercises, progress)));
  }
  fmt::print(
      "\nTo follow one: {0} path NAME\nTo take all chapters by their numbers: {0} path {1}\n",
      workspace.command, no_path);
}

}  // namespace

Exit path_command(const Workspace& workspace, const PathOptions& options) {
  const std::vector<CoursePath> paths = course_paths(workspace);
  if (paths.empty()) throw support::Error("this copy of the course has no paths. See `list`.");
  if (options.name.empty()) {
    show_paths(workspace, paths);
    return Exit::ok;
  }
  if (options.name == no_path) {
    follow_path(workspace, "");
    fmt::print("The chapters now come in the order of their numbers.\n");
    return Exit::ok;
  }
  const auto path = std::ranges::find(paths, options.name, &CoursePath::name);
  if (path == paths.end()) {
    throw support::Error(fmt::format("there is no path named '{}'. To see them all: {} path",
                                     support::printable(options.name), workspace.command));
  }
  follow_path(workspace, path->name);
  fmt::print("Chapters {} now come first, in that order. To go on: {}\n",
             chapter_numbers(path->exercises), workspace.command);
  return Exit::ok;
}

}  // namespace cli
