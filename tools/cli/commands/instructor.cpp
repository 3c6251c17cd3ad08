#include <fmt/format.h>

#include <cstdlib>

#include "commands/commands.hpp"
#include "course/build.hpp"
#include "course/instructor_packages.hpp"
#include "process/process.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace cli {

namespace {

/// @param use what needs it, for messages
fs::path instructors_program(const Workspace& workspace, const std::string& use) {
  if (!has_instructor_sources(workspace)) {
    throw support::Error(fmt::format(
        "`{}` is for instructors, and this copy was handed out without it. Use the full workbook.",
        use));
  }
  const std::string advice = advice_on_instructor_packages(workspace);
  if (!advice.empty()) {
    throw support::Error(fmt::format("`{}` cannot be built, because {}", use, advice));
  }
  build_targets(workspace, {"workbook_instructor"}, "the instructors' commands");
  return workspace.build_folder / "workbook-instructor";
}

}  // namespace

Exit instructor_command(const Workspace& workspace, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), instructors_program(workspace, arguments.front()));
  process::become(arguments);
}

void add_course(Workspace& workspace, const std::string& course_file) {
  const process::Captured answer = process::run_captured(
      {.words = {instructors_program(workspace, "--course"), "manifest", "--course=" + course_file},
       .keeps_errors_apart = true});
  if (!answer.succeeded()) {
    throw support::Error(support::trimmed(support::replaced(answer.err, "workbook: ", "")));
  }
  workspace.manifest = support::read_manifest(answer.out);
  setenv(support::course_variable, course_file.c_str(), 1);
  workspace.command = support::workbook_command(workspace.manifest.root);
}

}  // namespace cli
