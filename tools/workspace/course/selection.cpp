#include "course/selection.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "course/nearest_match.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/manifest.hpp"
#include "support/text.hpp"
#include "system/files.hpp"

namespace cli {
namespace {

bool names_exercise(const std::string& name, const support::Exercise& exercise) {
  std::error_code ignored;
  if (name == exercise.name || fs::equivalent(name, exercise.starter, ignored)) return true;
  // The path of a starter that has been deleted names it still.
  return name.ends_with(".cu") && fs::weakly_canonical(fs::absolute(name), ignored) ==
                                      fs::weakly_canonical(exercise.starter, ignored);
}

support::Error unknown_name(const std::vector<support::Exercise>& course, const std::string& name) {
  std::error_code ignored;
  if (fs::is_regular_file(name, ignored)) {
    return support::Error(
        fmt::format("{} is not a starter. To grade it, use: check EXERCISE --file {}", name,
                    support::shell_word(name)));
  }
  std::vector<std::string> known;
  for (const support::Exercise& exercise : course) {
    known.push_back(exercise.name);
    known.push_back(exercise.chapter);
  }
  const fs::path path = name;
  const std::string match =
      nearest_match((path.has_filename() ? path : path.parent_path()).stem().string(), known);
  return support::Error(fmt::format(
      "there is no exercise or chapter named '{}'. {}", name,
      match.empty() ? "The command `list` shows them all." : "Did you mean " + match + '?'));
}

}  // namespace

bool names_chapter(const std::string& name, const std::string& chapter) {
  const std::size_t dash = chapter.find('-');
  const std::string number = chapter.substr(0, dash);
  return name == chapter || name == number || "0" + name == number ||
         name == chapter.substr(dash + 1);
}

std::string chapter_named(const std::string& name, const std::vector<std::string>& chapters) {
  std::string found;
  for (const std::string& chapter : chapters) {
    if (!names_chapter(name, chapter) || chapter == found) continue;
    if (!found.empty()) {
      throw support::Error(fmt::format("'{}' could be the chapter {} or {}. Write its whole name.",
                                       name, found, chapter));
    }
    found = chapter;
  }
  return found;
}

Selection select_exercises(const std::vector<support::Exercise>& course,
                           const std::vector<std::string>& names) {
  std::vector<std::string> chapters(course.size());
  std::ranges::transform(course, chapters.begin(), &support::Exercise::chapter);
  std::vector<bool> chosen(course.size());
  for (const std::string& name : names) {
    // An exercise may share its name with a chapter's topic, and then the exercise is meant.
    const bool is_exercise = std::ranges::any_of(
        course, [&](const support::Exercise& exercise) { return names_exercise(name, exercise); });
    const std::string chapter = is_exercise ? "" : chapter_named(name, chapters);
    if (!is_exercise && chapter.empty()) throw unknown_name(course, name);
    for (std::size_t n = 0; n < course.size(); ++n) {
      if (is_exercise ? names_exercise(name, course[n]) : course[n].chapter == chapter)
        chosen[n] = true;
    }
  }
  Selection selection;
  for (std::size_t n = 0; n < course.size(); ++n) {
    if (chosen[n]) selection.push_back(&course[n]);
  }
  return selection;
}

Selection whole_course(const std::vector<support::Exercise>& course) {
  Selection selection;
  for (const support::Exercise& exercise : course) selection.push_back(&exercise);
  return selection;
}

const support::Exercise& select_one_exercise(const Workspace& workspace, const std::string& name,
                                             std::string_view verb) {
  const std::vector<support::Exercise>& course = workspace.manifest.exercises;
  if (name.empty()) {
    const support::Exercise* next = next_unsolved(course, load_progress(workspace.progress_file));
    if (next != nullptr) return *next;
    throw support::Error("every exercise is solved. Name the one that you mean.");
  }
  const Selection selection = select_exercises(course, {name});
  if (selection.size() > 1) {
    throw support::Error(fmt::format("{} is a chapter. Name one exercise, as in: {} {} {}", name,
                                     workspace.command, verb, selection.front()->name));
  }
  return *selection.front();
}

const support::Exercise& namesake_of(const Workspace& workspace, const fs::path& file,
                                     std::string_view verb) {
  const std::vector<support::Exercise>& course = workspace.manifest.exercises;
  const auto namesake = std::ranges::find(course, file.stem().string(), &support::Exercise::name);
  if (namesake != course.end()) return *namesake;
  throw support::Error(fmt::format("say which exercise the file answers: {} {} EXERCISE --file {}",
                                   workspace.command, verb,
                                   support::shell_word(support::shown_path(file))));
}

bool is_solved(const support::Exercise& exercise, const Progress& progress) {
  const auto record = progress.find(exercise.name);
  if (record == progress.end()) return false;
  const auto content = support::read_file(exercise.starter);
  return content && digest(*content) == record->second.passed_digest;
}

const support::Exercise* next_unsolved(const std::vector<support::Exercise>& course,
                                       const Progress& progress) {
  for (const support::Exercise& exercise : course) {
    if (!is_solved(exercise, progress)) return &exercise;
  }
  return nullptr;
}

const support::Exercise& first_to_work_on(const Selection& selection, const Progress& progress) {
  for (const support::Exercise* exercise : selection) {
    if (!is_solved(*exercise, progress)) return *exercise;
  }
  return *selection.back();
}

}  // namespace cli
