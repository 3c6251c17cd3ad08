#include "handout/handout.hpp"

#include <fmt/format.h>

#include <set>

#include "course/own_chapters.hpp"
#include "course/starters.hpp"
#include "course/whole_course.hpp"
#include "handout/chapters.hpp"
#include "handout/destination.hpp"
#include "handout/leaks.hpp"
#include "handout/links.hpp"
#include "handout/machinery.hpp"
#include "scaffold/templates.hpp"
#include "support/text.hpp"

namespace instructor {
namespace {

double total_points(const std::vector<ExerciseSettings>& exercises) {
  double total = 0;
  for (const ExerciseSettings& settings : exercises) total += settings.points;
  return total;
}

std::string students_readme(const fs::path& root, const Course& course, const Handout& handout) {
  const bool with_hints = handout.hints > 0;
  std::string rows;
  std::string last_chapter;
  for (const ExerciseSettings& settings : handout.exercises) {
    const support::Exercise& exercise = *settings.exercise;
    const std::string lesson = fmt::format("[{0}](chapters/{0}/README.md) ", exercise.chapter);
    rows += fmt::format("| {0}| [{1}](chapters/{2}/{1}/task.hpp) | {3} | {4:g} |\n",
                        exercise.chapter == last_chapter ? "" : lesson, exercise.name,
                        exercise.chapter, exercise.title, settings.points);
    last_chapter = exercise.chapter;
  }
  const support::Exercise& first = *handout.exercises.front().exercise;
  return fill_template(
      root, "handout/templates/README.md.in",
      {{"title", course.title},
       {"chapter", first.chapter},
       {"name", first.name},
       {"rows", rows},
       {"total", fmt::format("{:g}", total_points(handout.exercises))},
       {"hint_row", with_hints ? "| `./workbook hint NAME` | gives the next hint |\n" : ""},
       {"absent", with_hints ? "solutions" : "solutions, hints"}});
}

std::vector<ExerciseSettings> exercises_to_hand_out(const Course& course,
                                                    const support::Manifest& manifest,
                                                    const HandoutOptions& options) {
  const std::vector<ExerciseSettings> chosen = chosen_exercises(course, manifest, options.names);
  return chosen.empty() ? every_exercise(course, manifest) : chosen;
}

/// @param roots the folders that the files really come from
void refuse_leaks(const cli::Workspace& workspace, const FileSet& files,
                  const std::vector<std::string>& allowed, const std::set<fs::path>& roots) {
  std::set<fs::path> exempt;
  for (const std::string& file : allowed) {
    exempt.insert(fs::path(file).lexically_normal());
    for (const fs::path& root : roots) exempt.insert(fs::relative(fs::absolute(file), root));
  }
  std::string places;
  for (const Leak& leak : find_leaks(files, secret_answers(workspace))) {
    // Each is a copy of a starter, which is reported.
    if (leak.file.ends_with("/pristine.txt")) continue;
    if (exempt.contains(leak.file)) continue;
    places += fmt::format("  {}:{} has code of {}\n", leak.file, leak.line, leak.answer);
  }
  if (places.empty()) return;
  throw support::Error(fmt::format(
      "the handout would give answers away, so nothing was written.\n{}Reword that code. If it is "
      "meant to be seen, add --allow FILE. A starter comes from its pristine.txt, if it has one.",
      places));
}

}  // namespace

Handout plan_handout(const cli::Workspace& workspace, const HandoutOptions& options) {
  const support::Manifest& manifest = workspace.manifest;
  const Course course = read_course(options.course_file, manifest);
  Handout handout{exercises_to_hand_out(course, manifest, options), {}, {}};
  if (handout.exercises.empty()) {
    throw support::Error("the course has no exercise to hand out. The command `new` adds one.");
  }
  handout.hints = options.without_hints ? 0 : course.hints;
  add_chapters(handout.files, workspace, handout.exercises, handout.hints, handout.notes);
  handout.files["README.md"] = {students_readme(manifest.root, course, handout)};
  add_machinery(handout.files, manifest.root);
  remove_dead_links(handout.files);
  return handout;
}

cli::Exit handout_command(const cli::Workspace& workbook, const HandoutOptions& options) {
  const cli::Workspace workspace = with_course(workbook, options.course_file);
  const std::set<fs::path> roots = cli::folders_of(workspace);
  for (const fs::path& root : roots) check_destination(options.folder, root);
  const cli::WholeCourse whole(workspace);
  const Handout handout = plan_handout(whole.workspace(), options);
  require_fit_starters(workspace,
                       exercises_to_hand_out(read_course(options.course_file, workspace.manifest),
                                             workspace.manifest, options));
  refuse_leaks(whole.workspace(), handout.files, options.allowed, roots);
  write_file_set(handout.files, options.folder);

  for (const std::string& note : handout.notes) fmt::print("Note: {}\n", note);
  std::set<std::string> chapters;
  for (const ExerciseSettings& settings : handout.exercises) {
    chapters.insert(settings.exercise->chapter);
  }
  fmt::print(
      "Wrote {}: {} of {}, {:g} points, without solutions{}.\n"
      "Zip it, or make it a repository of its own. Students start with ./workbook\n"
      "Try it in a copy, since a build leaves files that are not for handing out.\n",
      options.folder, support::counted(handout.exercises.size(), "exercise"),
      support::counted(chapters.size(), "chapter"), total_points(handout.exercises),
      handout.hints == 0
          ? " or hints"
          : fmt::format(", and with {} each", support::counted(handout.hints, "hint")));
  return cli::Exit::ok;
}

}  // namespace instructor
