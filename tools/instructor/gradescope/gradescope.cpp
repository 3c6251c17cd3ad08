#include "gradescope/gradescope.hpp"

#include <fmt/format.h>

#include "course/own_chapters.hpp"
#include "course/starters.hpp"
#include "course/whole_course.hpp"
#include "gradescope/autograder.hpp"
#include "gradescope/zip.hpp"
#include "grading/failed_solution.hpp"
#include "report/totals.hpp"
#include "support/text.hpp"
#include "system/status_line.hpp"

namespace instructor {
namespace {

namespace fs = std::filesystem;

void check_zip_name(const fs::path& out) {
  if (out.empty()) throw support::Error("name the zip to write, with --out F.zip.");
  if (!is_directory(absolute(out).parent_path())) {
    throw support::Error(
        fmt::format("there is no folder {}. Make it first.", out.parent_path().string()));
  }
  if (!exists(out) || (is_regular_file(out) && fs::is_empty(out))) return;
  if (is_regular_file(out) && support::read_needed_file(out).starts_with("PK")) return;
  throw support::Error(
      fmt::format("{} is there already, and is no zip. Choose another name.", out.string()));
}

Assignment chosen_assignment(const support::Manifest& manifest, const GradescopeOptions& options) {
  const Course course = read_course(options.course_file, manifest);
  Assignment assignment = {chosen_exercises(course, manifest, options.exercises),
                           course.gradescope_visibility, course.gradescope_extra_visibility,
                           options.timeout_seconds};
  if (assignment.exercises.empty()) {
    assignment.exercises = every_exercise(course, manifest);
    cli::warn(
        "no exercises were chosen, so the zip grades them all, which may not fit the "
        "timeout. Choose some with --exercises or --course.");
  }
  if (!course.overrides.empty() || !course.choices.empty()) {
    cli::warn("the course file's overrides and choices are for `grade`, and are not in the zip.");
  }
  return assignment;
}

/// The zip has no solutions, so only here can it be proved that the course file asks nothing
/// impossible. The self-test proves it for the default conditions.
void check_solutions(const cli::Workspace& workspace, const Assignment& assignment) {
  const Confinement trusted = {.kind = "limits"};
  for (const ExerciseSettings& settings : assignment.exercises) {
    const Conditions& conditions = settings.conditions;
    if (conditions.seed == public_seed && conditions.extra_cases.empty() && !conditions.memory_mb) {
      continue;
    }
    const support::Exercise& exercise = *settings.exercise;
    build_confining_graders(workspace, {settings});
    cli::StatusLine status;
    status.show("Checking the solution of " + exercise.name);
    const Record record =
        grade_answer(exercise, support::read_needed_file(exercise.solution), conditions, trusted);
    if (record.status != support::Status::passed) {
      throw blame_for_failed_solution(workspace, settings, trusted, record);
    }
  }
}

void write_autograder(const cli::Workspace& workbook, const GradescopeOptions& options) {
  if (options.timeout_seconds > longest_timeout_seconds) {
    throw support::Error(fmt::format(
        "Gradescope stops an autograder after {0} seconds at most, and then gives 0 points. Use "
        "--timeout {0} or less, and split the assignment if it needs more.",
        longest_timeout_seconds));
  }
  check_zip_name(options.out);
  const cli::Workspace workspace = with_course(workbook, options.course_file);
  const Assignment assignment = chosen_assignment(workspace.manifest, options);
  check_solutions(workspace, assignment);
  require_fit_starters(workspace, assignment.exercises);
  const cli::WholeCourse whole(workspace);
  support::replace_file(options.out, zipped(autograder_files(whole.workspace(), assignment)),
                        support::Readers::owner);

  double points = 0;
  for (const ExerciseSettings& each : assignment.exercises) points += rounded_points(each.points);
  fmt::print(
      "Wrote {}, which grades {}. Keep it from students.\n"
      "On Gradescope, make a programming assignment with {} autograder points, and upload the zip "
      "under Configure Autograder.\n",
      options.out, support::counted(assignment.exercises.size(), "exercise"), points_text(points));
}

}  // namespace

cli::Exit gradescope_command(const cli::Workspace& workspace, const GradescopeOptions& options) {
  if (options.step.empty()) {
    write_autograder(workspace, options);
  } else if (options.step == "build") {
    build_autograder(workspace, fs::canonical(options.source));
  } else if (options.step == "prepare") {
    prepare_autograder(workspace, fs::canonical(options.source));
  } else if (options.step == "run") {
    run_autograder(workspace, fs::canonical(options.source));
  } else {
    throw support::Error("--step is for the scripts in the zip. Leave it out.");
  }
  return cli::Exit::ok;
}

}  // namespace instructor
