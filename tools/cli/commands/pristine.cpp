#include "course/pristine.hpp"

#include <fmt/format.h>

#include "commands/commands.hpp"
#include "support/course_headers.hpp"
#include "support/files.hpp"
#include "support/fingerprint.hpp"
#include "support/text.hpp"

namespace cli {
namespace {

/// "" if all is well. An exercise may do without a copy.
std::string fault_of_pristine_copy(const support::Exercise& exercise, bool strict) {
  const auto copy = support::read_file(pristine_copy_path(exercise));
  if (!copy) return "";
  if (!support::matches_starter_fingerprint(exercise, *copy))
    return "does not match STARTER_FINGERPRINT";
  // Only an author's starter is expected to have the copy's comments too.
  const auto starter = support::read_file(exercise.starter);
  const bool untouched = starter && support::matches_starter_fingerprint(exercise, *starter);
  return strict && untouched && starter != copy ? "differs from the starter in comments or layout"
                                                : "";
}

support::HeaderList present_headers(const Workspace& workspace) {
  support::HeaderList list;
  for (const support::Exercise& exercise : workspace.manifest.exercises) {
    support::add_to_header_list(list, exercise);
  }
  return list;
}

Exit check_pristine_copies(const Workspace& workspace) {
  Exit exit = Exit::ok;
  const fs::path chapters = workspace.manifest.root / "chapters";
  if (workspace.manifest.werror &&
      support::read_header_list(chapters) != present_headers(workspace)) {
    fmt::print("{} is out of date.\n", support::shown_path(chapters / support::header_list_name));
    exit = Exit::code_problem;
  }
  for (const support::Exercise& exercise : workspace.manifest.exercises) {
    const std::string fault = fault_of_pristine_copy(exercise, workspace.manifest.werror);
    if (fault.empty()) continue;
    fmt::print("{} {}.\n", support::shown_path(pristine_copy_path(exercise)), fault);
    exit = Exit::code_problem;
  }
  if (exit != Exit::ok) {
    fmt::print("To write the copies again: cmake --build {} --target pristine_starters\n",
               support::shell_word(support::shown_path(workspace.build_folder)));
  }
  return exit;
}

Exit write_pristine_copies(const Workspace& workspace) {
  const fs::path chapters = workspace.manifest.root / "chapters";
  if (fs::is_directory(chapters)) {
    support::replace_file(chapters / support::header_list_name,
                          support::header_list_text(present_headers(workspace)));
  }
  Exit exit = Exit::ok;
  for (const support::Exercise& exercise : workspace.manifest.exercises) {
    const auto starter = support::read_file(exercise.starter);
    const fs::path copy = pristine_copy_path(exercise);
    if (!starter || !support::matches_starter_fingerprint(exercise, *starter)) {
      fmt::print("{} was not copied: it is missing, or does not match STARTER_FINGERPRINT.\n",
                 support::shown_path(exercise.starter));
      exit = Exit::code_problem;
    } else if (starter != support::read_file(copy)) {
      support::replace_file(copy, *starter);
      fmt::print("Wrote {}\n", support::shown_path(copy));
    }
  }
  return exit;
}

}  // namespace

Exit pristine_command(const Workspace& workspace, const PristineOptions& options) {
  return options.check ? check_pristine_copies(workspace) : write_pristine_copies(workspace);
}

}  // namespace cli
