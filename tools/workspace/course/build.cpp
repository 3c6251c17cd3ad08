#include "course/build.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <fstream>
#include <map>

#include "process/cores.hpp"
#include "process/process.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "system/files.hpp"
#include "system/status_line.hpp"

namespace cli {
namespace {

using Show = std::function<void(const std::string&)>;

// "[3/40]" from Ninja or "[ 7%]" from Make, on a line that announces a compile or a link.
std::string build_step(const std::string& line) {
  const std::size_t end = line.find("] ");
  if (!line.starts_with('[') || end == std::string::npos) return "";
  const std::string action = line.substr(end + 2);
  const bool works = action.starts_with("Building") || action.starts_with("Linking");
  return works ? line.substr(0, end + 1) : "";
}

// An author's mistake, which the end of the log seldom shows and a fresh set-up does not mend.
std::string errors_in_exercise(const std::string& output) {
  constexpr int most_lines = 8;
  std::string errors;
  int count = 0;
  bool blames_exercise = false;
  for (const std::string& line : support::split_lines(output)) {
    if (!support::contains(line, " error: ") && !line.ends_with("required from here")) continue;
    blames_exercise |=
        support::contains(line, "/cases.cpp:") || support::contains(line, "task.hpp:");
    if (++count <= most_lines) errors += "  " + line + '\n';
  }
  return blames_exercise ? errors : "";
}

void build_in(const fs::path& folder, const Workspace& workspace,
              const std::vector<std::string>& targets, const std::string& what, const Show& show) {
  process::Command command{{workspace.cmake, "--build", folder}, {{"NINJA_STATUS", "[%f/%t] "}}};
  if (std::getenv("CMAKE_BUILD_PARALLEL_LEVEL") == nullptr) {
    command.environment["CMAKE_BUILD_PARALLEL_LEVEL"] = std::to_string(process::usable_cores());
  }
  command.words.emplace_back("--target");
  command.words.insert(command.words.end(), targets.begin(), targets.end());

  const fs::path log_file = folder / "build.log";
  std::ofstream log(log_file);
  const process::Captured build = process::run_captured(command, [&](const std::string& line) {
    log << line << '\n' << std::flush;
    const std::string step = build_step(line);
    if (!step.empty()) show(fmt::format("Building {} {}", what, step));
  });
  if (build.status != 0) {
    if (const std::string errors = errors_in_exercise(build.out); !errors.empty()) {
      throw support::Error(fmt::format(
          "an exercise's task.hpp or cases.cpp does not compile. Your answers are not the cause.\n"
          "{}The whole log is {}.",
          errors, support::shown_path(log_file)));
    }
    throw support::Error(fmt::format(
        "could not build {}. Your answers are not the cause.\n{}The whole log is {}. To set up "
        "afresh, remove the folder {}.",
        what, support::quoted_tail(build.out, 15), support::shown_path(log_file),
        support::shown_path(folder)));
  }
}

}  // namespace

support::FileLock lock_build(const Workspace& workspace, const Show& show) {
  StatusLine status;
  // The launcher takes the same lock. It lies beside the folder, which the launcher may remove.
  return support::FileLock(workspace.build_folder.string() + ".lock", [&] {
    const std::string line = "Waiting for another build to finish";
    show ? show(line) : status.show(line);
  });
}

void build_targets(const Workspace& workspace, const std::vector<std::string>& targets,
                   const std::string& what) {
  StatusLine status;
  build_targets(workspace, targets, what, [&](const std::string& line) { status.show(line); });
}

void build_targets(const Workspace& workspace, const std::vector<std::string>& targets,
                   const std::string& what, const Show& show) {
  const support::FileLock lock = lock_build(workspace, show);
  std::vector<std::string> ours = targets;
  std::map<fs::path, std::vector<std::string>> outside;
  for (const support::Exercise& exercise : workspace.manifest.exercises) {
    if (exercise.is_outside() && std::erase(ours, exercise.target) > 0) {
      outside[exercise.build_folder()].push_back(exercise.target);
    }
  }
  if (!outside.empty()) ours.insert(ours.end(), {"workbook_harness", "workbook_worker_sim"});
  build_in(workspace.build_folder, workspace, ours, what, show);
  for (const auto& [folder, theirs] : outside) build_in(folder, workspace, theirs, what, show);
}

void build_graders(const Workspace& workspace, const Selection& selection, bool for_gpu) {
  std::vector<std::string> targets;
  for (const support::Exercise* exercise : selection) targets.push_back(exercise->target);
  if (for_gpu) targets.emplace_back(gpu_worker_target);
  build_targets(workspace, targets, selection.size() == 1 ? "the grader" : "the graders");
}

}  // namespace cli
