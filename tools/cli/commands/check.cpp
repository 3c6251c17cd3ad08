#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <map>

#include "check/record.hpp"
#include "check/verdicts_json.hpp"
#include "check/verdicts_text.hpp"
#include "commands/commands.hpp"
#include "course/build.hpp"
#include "course/selection.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/manifest.hpp"
#include "support/text.hpp"
#include "system/files.hpp"
#include "system/parallel.hpp"
#include "system/status_line.hpp"

namespace cli {
namespace {

Selection chosen_exercises(const Workspace& workspace, const CheckOptions& options) {
  const std::vector<support::Exercise>& course = workspace.manifest.exercises;
  if (!options.names.empty()) return select_exercises(course, options.names);
  Selection selection;
  if (options.all) {
    selection = whole_course(course);
  } else if (!options.request.file.empty()) {
    const fs::path file = options.request.file;
    const auto namesake = std::ranges::find(course, file.stem().string(), &support::Exercise::name);
    if (namesake == course.end()) {
      throw support::Error(
          fmt::format("say which exercise the file answers: {} check EXERCISE --file {}",
                      workspace.command, support::shell_word(support::shown_path(file))));
    }
    selection.push_back(&*namesake);
  } else if (const support::Exercise* next =
                 next_unsolved(course, load_progress(workspace.progress_file))) {
    selection.push_back(next);
  }
  if (selection.empty())
    throw support::Error("no exercise is left to solve. Name one, or add --all.");
  return selection;
}

void build_graders(const Workspace& workspace, const Selection& selection,
                   const GradeRequest& request) {
  std::vector<std::string> targets;
  for (const support::Exercise* exercise : selection) targets.push_back(exercise->target);
  if (request.backend == "gpu") targets.emplace_back("workbook_worker_gpu");
  build_targets(workspace, targets, selection.size() == 1 ? "the grader" : "the graders");
}

// A fault of the machine is the same for every exercise, and is told once.
void warn_of_faults(const std::vector<Verdict>& verdicts) {
  std::map<std::string, std::vector<std::string>> names_by_reason;
  for (const Verdict& verdict : verdicts) {
    if (!verdict.reached()) names_by_reason[verdict.text].push_back(verdict.exercise->name);
  }
  for (const auto& [reason, names] : names_by_reason) {
    warn(fmt::format("could not check {}: {}",
                     names.size() == 1 ? names.front() : support::counted(names.size(), "exercise"),
                     reason));
  }
}

}  // namespace

Exit check_command(const Workspace& workspace, CheckOptions options) {
  GradeRequest& request = options.request;
  if (!request.file.empty()) request.file = existing_source(request.file);
  const Selection selection = chosen_exercises(workspace, options);
  if (!request.only_case.empty() && selection.size() > 1) {
    throw support::Error("--case belongs to one exercise. Name just that one.");
  }
  build_graders(workspace, selection, request);

  const VerdictsText text(selection, request);
  const auto say = [&](const std::string& words) {
    if (!options.json) fmt::print("{}", words);
    std::fflush(stdout);
  };
  say(text.heading());
  std::vector<Verdict> verdicts(selection.size());
  run_side_by_side(
      selection.size(), options.jobs > 0 ? options.jobs : usable_cores(),
      [&](std::size_t n) {
        verdicts[n] = grade_and_record(*selection[n], request, workspace.progress_file);
      },
      [&](std::size_t n) { say(text.entry(verdicts[n])); });
  say(text.ending(verdicts));
  warn_of_faults(verdicts);
  if (options.json) fmt::print("{}", verdicts_json(verdicts));

  Exit worst = Exit::ok;
  for (const Verdict& verdict : verdicts) worst = std::max(worst, verdict.exit());
  return worst;
}

}  // namespace cli
