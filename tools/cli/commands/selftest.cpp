#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <set>

#include "commands/commands.hpp"
#include "course/build.hpp"
#include "course/instructor_packages.hpp"
#include "course/solution.hpp"
#include "process/cores.hpp"
#include "process/process.hpp"
#include "support/starter.hpp"
#include "support/temp_folder.hpp"
#include "system/status_line.hpp"

namespace cli {
namespace {

std::string selftests_of(const Selection& selection) {
  std::string names;
  for (const support::Exercise* exercise : selection) {
    names += (names.empty() ? "" : "|") + exercise->name;
  }
  return "^selftest\\.(" + names + ")\\.";
}

// CTest does not say why it skipped their tests.
void explain_edited_starters(const Workspace& workspace, const Selection& selection) {
  for (const support::Exercise* exercise : selection) {
    const auto starter = support::read_file(exercise->starter);
    if (!starter || support::is_original_starter(*exercise, *starter)) continue;
    fmt::print("\n{} has been edited, so it was not tested.\n",
               support::shown_path(exercise->starter));
    if (has_instructor_sources(workspace)) {
      fmt::print("If it is the new starter: {} new --refresh {}\n", workspace.command,
                 exercise->name);
    }
  }
}

}  // namespace

Exit selftest_command(const Workspace& workspace, const SelftestOptions& options) {
  Selection named = select_exercises(workspace.manifest.exercises, options.names);
  for (const support::Exercise& exercise : workspace.manifest.exercises) {
    if (exercise.is_outside() && options.names.empty() && options.only.empty())
      named.push_back(&exercise);
  }
  if (std::ranges::none_of(workspace.manifest.exercises, has_solution)) {
    fmt::print(
        "This copy of the workbook comes without solutions, and without the tests that need them.\n"
        "This proves that each starter compiles and runs here. Those that you have edited are "
        "skipped.\n");
    std::fflush(stdout);
  }
  if (named.empty()) {
    build_targets(workspace, {"all"}, "the tests");
  } else {
    build_graders(workspace, named, /*for_gpu=*/false);
  }

  // Whatever a test leaves behind when it is killed goes with this folder.
  const support::TempFolder scratch;
  // The autograder's tests run answers as another user, in folders below this one.
  fs::permissions(scratch.path(), fs::perms::others_exec, fs::perm_options::add);
  const int jobs = options.jobs > 0 ? options.jobs : process::usable_cores();
  process::Command ctest{
      {workspace.ctest, "--label-regex", "^(selftest|unit)$", "--parallel", std::to_string(jobs),
       "--output-on-failure", "--no-tests=error", "--no-label-summary", "--progress"},
      {{"TMPDIR", scratch.path()}}};
  const std::string only = named.empty() ? options.only : selftests_of(named);
  if (!only.empty()) ctest.words.insert(ctest.words.end(), {"--tests-regex", only});
  if (options.verbose) ctest.words.emplace_back("--verbose");
  std::set<fs::path> folders;
  for (const support::Exercise* exercise : named) {
    folders.insert(exercise->is_outside() ? exercise->build_folder() : workspace.build_folder);
  }
  if (named.empty()) folders.insert(workspace.build_folder);
  bool passed = true;
  for (const fs::path& folder : folders) {
    process::Command in_folder = ctest;
    in_folder.words.insert(in_folder.words.end(), {"--test-dir", folder});
    passed &= process::run_attached(in_folder).succeeded();
  }
  explain_edited_starters(workspace, named);

  const std::string advice = advice_on_instructor_packages(workspace);
  if (named.empty() && has_instructor_sources(workspace) && !advice.empty()) {
    warn("the tests of the instructors' commands were left out, because " + advice);
  }
  return passed ? Exit::ok : Exit::code_problem;
}

}  // namespace cli
