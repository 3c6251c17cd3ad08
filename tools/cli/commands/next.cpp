#include <fmt/format.h>

#include "commands/commands.hpp"
#include "course/selection.hpp"

namespace cli {
namespace {

void introduce(const Workspace& workspace, const Exercise& exercise) {
  const std::vector<Exercise>& course = workspace.manifest.exercises;
  fmt::print("Exercise {} of {}: {}\n  Lesson  {}\n  Task    {}\n  Edit    {}\n\n",
             &exercise - course.data() + 1, course.size(), exercise.title,
             shown_path(exercise.lesson), shown_path(exercise.task), shown_path(exercise.starter));
}

void congratulate(const Workspace& workspace) {
  fmt::print("Every exercise is solved. To check them all again: {} check --all\n",
             workspace.command);
}

}  // namespace

Exit next_command(const Workspace& workspace) {
  const std::vector<Exercise>& course = workspace.manifest.exercises;
  const Exercise* current = next_unsolved(course, load_progress(workspace.progress_file));
  if (current == nullptr) {
    congratulate(workspace);
    return Exit::ok;
  }
  introduce(workspace, *current);
  CheckOptions options;
  options.names = {current->name};
  const Exit exit = check_command(workspace, options);
  if (exit != Exit::ok) return exit;

  const Exercise* next = next_unsolved(course, load_progress(workspace.progress_file));
  fmt::print("\n");
  if (next == nullptr) {
    congratulate(workspace);
  } else if (next != current) {
    introduce(workspace, *next);
    fmt::print("To check it: {}\n", workspace.command);
  }
  return Exit::ok;
}

}  // namespace cli
