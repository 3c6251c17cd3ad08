#include "grading/failed_solution.hpp"

#include <fmt/format.h>

#include "support/text.hpp"

namespace instructor {
namespace {

support::Error solution_error(const std::string& cause, const Record& record,
                              const std::string& remedy) {
  constexpr std::size_t quoted_lines = 12;
  std::string quote;
  const std::vector<std::string> lines = support::split_lines(record.feedback);
  for (std::size_t n = 0; n < lines.size() && n < quoted_lines; ++n) {
    quote += "  " + lines[n] + '\n';
  }
  return support::Error(fmt::format("{}\n{}Nobody was graded. {}", cause, quote, remedy));
}

std::string remedy_for_sandbox(const Record& failure) {
  const bool never_started = support::contains(failure.feedback, "bwrap") ||
                             support::contains(failure.feedback, "the sandbox could not start");
  return fmt::format(
      "{}; see docs/sandbox.md. With --no-sandbox, students' code can do whatever you can.",
      never_started
          ? "It needs bubblewrap (`apt install bubblewrap`, or conda-forge's) and user namespaces"
          : "If it hides a file that your compilers need, name that file's folder in "
            "WORKBOOK_SANDBOX_SHOW");
}

}  // namespace

support::Error blame_for_failed_solution(const cli::Workspace& workspace,
                                         const ExerciseSettings& settings,
                                         const Confinement& confinement, const Record& failure) {
  const support::Exercise& exercise = *settings.exercise;
  const Conditions& wanted = settings.conditions;
  const std::string solution = support::read_needed_file(exercise.solution);
  Conditions tried;
  Record record = failure;
  const auto fails = [&] {
    record = grade_answer(exercise, solution, tried, confinement);
    return record.status != support::Status::passed;
  };

  if (fails()) {
    if (confinement.kind == "bubblewrap" &&
        grade_answer(exercise, solution, tried, {.kind = "limits"}).status ==
            support::Status::passed) {
      return solution_error(
          "students' code must run in a sandbox, and the sandbox does not work here:", record,
          remedy_for_sandbox(record));
    }
    return solution_error(
        fmt::format("the solution of {} does not pass on this machine, whatever the course file "
                    "says:",
                    exercise.name),
        record,
        fmt::format("Run `{0} doctor` and `{0} check {1} --solution`.", workspace.command,
                    exercise.name));
  }
  tried.memory_mb = wanted.memory_mb;
  if (wanted.memory_mb && fails()) {
    return solution_error(fmt::format("the solution of {} does not pass with `memory_mb: {}`:",
                                      exercise.name, *wanted.memory_mb),
                          record, "Raise that limit in the course file, or leave it out.");
  }
  tried.seed = wanted.seed;
  if (wanted.seed != public_seed && fails()) {
    return solution_error(
        fmt::format("the solution of {} does not pass with the course file's seed:", exercise.name),
        record, "That is a fault of the exercise. Choose another seed.");
  }
  for (const std::string& extra : wanted.extra_cases) {
    tried.extra_cases.push_back(extra);
    if (!fails()) continue;
    if (record.is_fault()) {
      return solution_error(fmt::format("{} cannot take the extra case {}:", exercise.name, extra),
                            record, "Change it in the course file, or take it out.");
    }
    return solution_error(
        fmt::format("the solution of {} does not pass with the extra case {}:", exercise.name,
                    extra),
        record,
        fmt::format("Take it out of the course file, or choose a size that {} allows.",
                    support::shown_path(exercise.task)));
  }
  return solution_error(
      fmt::format("the solution of {} failed and then passed, so this machine is not steady:",
                  exercise.name),
      failure, "Check its free memory and disk space, and try again with a lower -j.");
}

}  // namespace instructor
