#include <fmt/format.h>

#include "course/selection.hpp"
#include "course/starters.hpp"
#include "scaffold/changes.hpp"
#include "scaffold/scaffold.hpp"
#include "support/course_headers.hpp"
#include "support/starter.hpp"

namespace instructor {
namespace {

/// An author's new exercise is not added, so that its task can be edited freely.
void refresh_header_list(const support::Manifest& manifest, Changes& changes) {
  const fs::path chapters = manifest.root / "chapters";
  const support::HeaderList before = support::read_header_list(chapters);
  support::HeaderList list;
  for (const support::Exercise& exercise : manifest.exercises) {
    if (support::is_in_header_list(before, exercise)) support::add_to_header_list(list, exercise);
  }
  if (list != before)
    changes.write(chapters / support::header_list_name, support::header_list_text(list));
}

}  // namespace

cli::Exit refresh_command(const cli::Workspace& workspace, const std::string& name) {
  // CHAPTER/EXERCISE is what the author has just typed after `new`.
  const bool has_chapter = !name.ends_with(".cu") && !name.ends_with('/');
  const support::Exercise& exercise = cli::select_one_exercise(
      workspace, has_chapter ? fs::path(name).filename().string() : name, "new --refresh");
  const std::string starter = support::read_needed_file(exercise.starter);
  Changes changes;
  refresh_header_list(workspace.manifest, changes);
  if (const std::string fault = fault_of_starter(workspace, exercise); !fault.empty()) {
    fmt::print("{}Nothing was changed.\n", fault);
    return cli::Exit::code_problem;
  }
  changes.write(support::pristine_copy_path(exercise), starter);
  changes.keep();
  fmt::print("Students now start from {} as it is.\nTo test the exercise: {} selftest {}\n",
             support::shown_path(exercise.starter), workspace.command, exercise.name);
  return cli::Exit::ok;
}

}  // namespace instructor
