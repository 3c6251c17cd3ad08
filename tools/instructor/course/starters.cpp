#include "course/starters.hpp"

#include <fmt/format.h>

#include "course/build.hpp"
#include "course/grader.hpp"
#include "support/starter.hpp"
#include "system/status_line.hpp"

namespace instructor {

std::string fault_of_starter(const cli::Workspace& workspace, const support::Exercise& exercise) {
  cli::build_graders(workspace, {&exercise}, /*for_gpu=*/false);
  cli::StatusLine status;
  status.show("Checking the starter of " + exercise.name);
  const cli::Verdict verdict = cli::grade(exercise, {});
  if (!verdict.reached()) throw support::Error("could not grade the starter: " + verdict.text);
  if (verdict.status == support::Status::failed || verdict.status == support::Status::not_started) {
    return "";
  }
  return fmt::format("{} is not fit to hand out. A starter must compile, run and earn nothing.\n{}",
                     support::shown_path(exercise.starter), verdict.text);
}

void require_fit_starters(const cli::Workspace& workspace,
                          const std::vector<ExerciseSettings>& exercises) {
  for (const ExerciseSettings& settings : exercises) {
    if (!support::is_being_written(*settings.exercise)) continue;
    const std::string fault = fault_of_starter(workspace, *settings.exercise);
    if (!fault.empty()) throw support::Error(fault + "Nothing was written.");
  }
}

}  // namespace instructor
