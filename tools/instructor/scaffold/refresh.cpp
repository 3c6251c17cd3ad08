#include <fmt/format.h>

#include "course/build.hpp"
#include "course/grader.hpp"
#include "course/pristine.hpp"
#include "course/selection.hpp"
#include "scaffold/changes.hpp"
#include "scaffold/declaration.hpp"
#include "scaffold/scaffold.hpp"
#include "support/course_headers.hpp"
#include "support/fingerprint.hpp"

namespace instructor {
namespace {

/// Authors solve their starters in place to try them, and that must never reach students.
bool is_fit_to_hand_out(const cli::Workspace& workspace, const support::Exercise& exercise) {
  cli::build_graders(workspace, {&exercise}, /*for_gpu=*/false);
  const cli::Verdict verdict = cli::grade(exercise, {});
  if (!verdict.reached()) throw support::Error("could not grade the starter: " + verdict.text);
  if (verdict.status == "failed" || verdict.status == "not-started") return true;
  fmt::print("{}\nNothing was changed: a starter must compile, run and earn nothing.\n",
             verdict.text);
  return false;
}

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
  const fs::path list = exercise.lesson.parent_path() / "CMakeLists.txt";
  const std::string fingerprint = support::fingerprint(starter);
  const std::optional<std::string> declarations =
      with_fingerprint(support::read_needed_file(list), exercise.name, fingerprint);
  if (!declarations) {
    throw support::Error(fmt::format(
        "{} has no plain call of workbook_exercise({} ...). Declare STARTER_FINGERPRINT {} there "
        "yourself, and copy the starter to {}.",
        support::shown_path(list), exercise.name, fingerprint,
        support::shown_path(cli::pristine_copy_path(exercise))));
  }
  Changes changes;
  refresh_header_list(workspace.manifest, changes);
  if (!is_fit_to_hand_out(workspace, exercise)) return cli::Exit::code_problem;
  changes.write(cli::pristine_copy_path(exercise), starter);
  changes.write(list, *declarations);
  changes.keep();
  fmt::print("Students now start from {} as it is.\nTo test the exercise: {} selftest {}\n",
             support::shown_path(exercise.starter), workspace.command, exercise.name);
  return cli::Exit::ok;
}

}  // namespace instructor
