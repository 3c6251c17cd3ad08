#include <fmt/format.h>

#include "commands/commands.hpp"
#include "course/selection.hpp"
#include "support/files.hpp"
#include "support/manifest.hpp"

namespace cli {
namespace {

void announce(const Workspace& workspace, const support::Exercise& exercise) {
  const std::vector<support::Exercise>& course = workspace.manifest.exercises;
  fmt::print("Exercise {} of {}: {}\n", &exercise - course.data() + 1, course.size(),
             exercise.title);
}

void congratulate(const Workspace& workspace) {
  fmt::print("Every exercise is solved. To check them all again: {} check --all\n",
             workspace.command);
}

}  // namespace

Exit next_command(const Workspace& workspace) {
  const std::vector<support::Exercise>& course = workspace.manifest.exercises;
  const support::Exercise* current = next_unsolved(course, load_progress(workspace.progress_file));
  if (current == nullptr) {
    congratulate(workspace);
    return Exit::ok;
  }
  announce(workspace, *current);
  CheckOptions options;
  options.names = {current->name};
  const Exit exit = check_command(workspace, options);
  if (exit != Exit::ok) return exit;

  const support::Exercise* next = next_unsolved(course, load_progress(workspace.progress_file));
  fmt::print("\n");
  if (next == nullptr) {
    congratulate(workspace);
  } else if (next != current) {
    announce(workspace, *next);
    fmt::print("  Lesson:    {}\n  Task:      {}\n  Your file: {}\n\nTo check it: {}\n",
               support::shown_path(next->lesson), support::shown_path(next->task),
               support::shown_path(next->starter), workspace.command);
  }
  return Exit::ok;
}

}  // namespace cli
