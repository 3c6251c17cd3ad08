#include "grading/grade_class.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <utility>

#include "course/own_chapters.hpp"
#include "grading/class_run.hpp"
#include "grading/conclusion.hpp"
#include "grading/earlier_class.hpp"
#include "process/cores.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"
#include "system/status_line.hpp"

namespace instructor {
namespace {

void check_class_paths(const ClassOptions& options) {
  std::error_code ignored;
  if (options.submissions.empty()) {
    if (fs::is_directory(options.out, ignored)) return;
    throw support::Error(options.out + " holds no class yet. Name the submissions to grade.");
  }
  if (!fs::exists(options.submissions, ignored)) {
    throw support::Error(options.submissions +
                         " does not exist. Give the folder or the archive of the submissions.");
  }
  if (fs::equivalent(options.submissions, options.out, ignored)) {
    throw support::Error("--out names the submissions themselves. Give it a folder of its own.");
  }
  // The output folder is passed over when the class is read, and must hide nobody's answers.
  const std::string inside = (fs::canonical(options.submissions) / "").string();
  if (is_foreign_folder(options.out) && fs::canonical(options.out).string().starts_with(inside)) {
    throw support::Error(options.out +
                         " lies among the submissions, and may be a student's. Give "
                         "--out a new folder.");
  }
}

/// Without it, a late batch would take every student's partial credit and override away.
fs::path course_file_for(const ClassOptions& options, const KeptClass& kept) {
  if (!options.course_file.empty()) return options.course_file;
  if (!kept.course_file || (!kept.course_file->empty() && !fs::exists(*kept.course_file))) {
    throw support::Error(fmt::format(
        "the class in {} was graded with a course file{}. Name it with --course, or its marks "
        "would change.",
        options.out, kept.course_file ? ", which is no longer at " + *kept.course_file : ""));
  }
  if (kept.course_file->empty() && kept.chosen_by == ChosenBy::unknown && !kept.members.empty()) {
    cli::warn(
        options.out +
        " does not say whether its class had a course file. If it had, grade again with --course.");
  }
  if (!kept.course_file->empty()) {
    fmt::print("The course file is {}, as before.\n", support::shown_path(*kept.course_file));
  }
  return *kept.course_file;
}

Confinement confinement_for(const ClassOptions& options, const Course& course,
                            const OutFolder& out) {
  Confinement confinement{.kind = options.no_sandbox ? "limits" : "bubblewrap"};
  if (!options.submissions.empty()) {
    const fs::path given = fs::canonical(options.submissions);
    confinement.hidden.push_back(fs::is_directory(given) ? given : given.parent_path());
  }
  confinement.hidden.push_back(out.path());
  if (!course.file.empty()) confinement.hidden.push_back(fs::canonical(course.file).parent_path());
  return confinement;
}

// Otherwise a merge could take the last run's results for those of a shard that has died. The
// cache keeps all the work that went into them.
void remove_outdated_shards(const OutFolder& out, const Shard& shard) {
  const support::Pattern name("^([0-9]+)-of-([0-9]+)$");
  std::error_code ignored;
  for (const fs::path& file : fs::directory_iterator(shards_folder_in(out.path()), ignored)) {
    const std::vector<std::string> parts = name.match(file.stem());
    if (parts.empty()) continue;
    if (parts[0] == shard.name() || parts[2] != std::to_string(shard.count)) {
      fs::remove(file, ignored);
    }
  }
}

void print_class_plan(const ClassOptions& options, const Roster& roster, const ClassRun& run) {
  fmt::print(
      "{}{}, {}, {}: {} to grade{}.\n",
      options.shard ? fmt::format("Shard {}/{}: ", options.shard->number, options.shard->count)
                    : "",
      support::counted(run.students(), "student"),
      support::counted(roster.exercises.size(), "exercise"), support::counted(run.files(), "file"),
      run.files_to_grade(),
      run.files_to_grade() < run.files() ? "; the rest are repeats, or were graded before" : "");
  if (roster.course.conditions.seed == public_seed) {
    fmt::print(
        "The inputs are those that students know. For others, set `seed` in a course file.\n");
  }
  std::fflush(stdout);
  if (options.no_sandbox) cli::warn("there is no sandbox: students' code can do whatever you can.");
}

}  // namespace

std::vector<std::string> parse_exercise_list(const std::string& text) {
  std::vector<std::string> names;
  for (const std::string& name : support::split_at(text, ",")) {
    if (!support::trimmed(name).empty()) names.push_back(support::trimmed(name));
  }
  if (names.empty()) throw support::Error("--exercises was given an empty value.");
  return names;
}

Shard parse_shard(const std::string& text) {
  const auto parts = support::Pattern("^([0-9]{1,4})/([0-9]{1,4})$").match(text);
  if (!parts.empty()) {
    const Shard shard{std::stoi(parts[1]), std::stoi(parts[2])};
    if (shard.number >= 1 && shard.number <= shard.count) return shard;
  }
  throw support::Error(
      fmt::format("--shard takes K/N with K from 1 to N, such as 2/8, not '{}'.", text));
}

cli::Exit grade_class(const cli::Workspace& workbook, const ClassOptions& options) {
  const cli::Workspace workspace = with_course(workbook, options.course_file);
  // A slip in the command is refused before the folder is made.
  const Course course = read_course(options.course_file, workspace.manifest);
  if (!fs::exists(class_file_in(options.out)))
    chosen_exercises(course, workspace.manifest, options.exercises);
  check_class_paths(options);
  check_report_settings(options.out, course.canvas);

  const OutFolder out(options.out, options.shard ? options.shard->name() : "class");
  if (options.shard && !options.dry_run) remove_outdated_shards(out, *options.shard);
  return grade_kept_class(workspace, options, out, earlier_class(out, workspace.manifest));
}

cli::Exit grade_kept_class(const cli::Workspace& workbook, const ClassOptions& options,
                           const OutFolder& out, KeptClass kept) {
  const fs::path course_file = course_file_for(options, kept);
  const cli::Workspace workspace = with_course(workbook, course_file);
  Roster roster = read_roster(workspace, options, course_file, std::move(kept), out);
  CanvasSettings& canvas = roster.course.canvas;
  if (!options.gradebook.empty()) canvas.gradebook = options.gradebook;
  check_report_settings(out.path(), canvas);
  build_confining_graders(workspace, roster.exercises);

  ClassRun run(workspace, out, roster, options.shard.value_or(Shard()),
               confinement_for(options, roster.course, out));
  print_class_plan(options, roster, run);
  const int jobs = options.jobs > 0 ? options.jobs : process::usable_cores();
  run.prepare(jobs, options.dry_run);
  if (options.dry_run) {
    fmt::print("The graders are built, and the solutions pass. No student was graded.\n");
    return cli::Exit::ok;
  }
  run.grade(jobs);

  const fs::path results = out.scratch() / "results";
  run.write_results(results);
  if (!options.shard) {
    keep_class(out, class_file_in(out.path()), roster.kept);
    return conclude_class(workspace, out, ClassResults({{results, results}}), canvas, roster.news);
  }
  const fs::path shard = shards_folder_in(out.path()) / options.shard->name();
  keep_class(out, shard.string() + class_extension, run.own_class());
  move_into_place(results, shard.string() + results_extension);
  print_notes({roster.news});
  fmt::print("This shard is done. When all are, run: {} merge {}\n", workspace.command,
             support::shell_word(options.out));
  return cli::Exit::ok;
}

}  // namespace instructor
