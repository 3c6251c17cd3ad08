#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#include "check/faults.hpp"
#include "check/record.hpp"
#include "check/verdicts_json.hpp"
#include "commands/commands.hpp"
#include "course/build.hpp"
#include "course/selection.hpp"
#include "course/solution.hpp"
#include "display/verdicts_text.hpp"
#include "process/cores.hpp"
#include "profile/exercise_profile.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/manifest.hpp"
#include "system/files.hpp"
#include "system/parallel.hpp"

namespace cli {
namespace {

Selection chosen_exercises(const Workspace& workspace, const CheckOptions& options) {
  const std::vector<support::Exercise>& course = workspace.manifest.exercises;
  if (!options.names.empty()) return select_exercises(course, options.names);
  Selection selection;
  if (options.all) {
    selection = whole_course(course);
  } else if (!options.request.file.empty()) {
    selection.push_back(&namesake_of(workspace, options.request.file, "check"));
  } else if (const support::Exercise* next =
                 next_unsolved(course, load_progress(workspace.progress_file))) {
    selection.push_back(next);
  }
  if (selection.empty())
    throw support::Error("no exercise is left to solve. Name one, or add --all.");
  return selection;
}

}  // namespace

Exit check_command(const Workspace& workspace, CheckOptions options) {
  GradeRequest& request = options.request;
  if (!request.file.empty()) request.file = existing_source(request.file);
  const Selection selection = chosen_exercises(workspace, options);
  if (!request.only_case.empty() && selection.size() > 1) {
    throw support::Error("--case belongs to one exercise. Name just that one.");
  }
  if (request.solution) require_solutions(selection);
  build_graders(workspace, selection, request.backend == "gpu");

  const VerdictsText text(selection, request);
  const auto say = [&](const std::string& words) {
    if (!options.json) fmt::print("{}", words);
    std::fflush(stdout);
  };
  say(text.heading());
  const int jobs = options.jobs > 0 ? options.jobs : process::usable_cores();
  std::vector<Verdict> verdicts(selection.size());
  run_side_by_side(
      selection.size(), jobs,
      [&](std::size_t n) {
        verdicts[n] = grade_and_record(*selection[n], request, workspace.progress_file);
      },
      [&](std::size_t n) { say(text.entry(verdicts[n])); });
  say(text.ending(verdicts));
  // These take seconds, so the verdicts do not wait for them.
  std::vector<std::string> medals(selection.size());
  run_side_by_side(
      selection.size(), jobs,
      [&](std::size_t n) {
        const Award award =
            verdicts[n].passed() ? award_medal(workspace, *selection[n], request) : Award{};
        verdicts[n].medal = award.medal;
        medals[n] = award.text.empty()
                        ? ""
                        : (selection.size() > 1 ? selection[n]->name + ":\n" : "") + award.text;
      },
      [&](std::size_t n) { say(medals[n]); });
  Faults faults;
  for (const Verdict& verdict : verdicts) {
    if (!verdict.reached()) faults[verdict.text].push_back(verdict.exercise->name);
  }
  warn_of_faults(faults, "check");
  if (options.json) fmt::print("{}", verdicts_json(verdicts));

  Exit worst = Exit::ok;
  for (const Verdict& verdict : verdicts) worst = std::max(worst, verdict.exit());
  return worst;
}

}  // namespace cli
