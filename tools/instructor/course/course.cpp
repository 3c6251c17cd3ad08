#include "course/course.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <set>

#include "course/field.hpp"
#include "course/selection.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace instructor {
namespace {

constexpr std::uint64_t course_format = 1;
constexpr std::uint64_t any_whole_number = std::numeric_limits<std::uint64_t>::max();

// This comes before the keys are checked, as a newer file may have keys that we do not know.
void check_course_format(const Field& top) {
  const auto format = top.find("format");
  if (!format) throw top.error("the course file needs the line `format: 1`.");
  const std::uint64_t number = format->whole_number(1, 1000);
  if (number > course_format) {
    throw format->error(fmt::format(
        "this file has format {}, and this workbook reads format {}. Update the workbook.", number,
        course_format));
  }
}

cli::Selection exercises_named_by(const Field& name, const support::Manifest& manifest) {
  const std::string text = name.text();
  try {
    return cli::select_exercises(manifest.exercises, {text});
  } catch (const support::Error& unknown) {
    throw name.error(unknown.what());
  }
}

const support::Exercise& exercise_named_by(const Field& name, const support::Manifest& manifest) {
  const support::Exercise& first = *exercises_named_by(name, manifest).front();
  if (first.name == name.text()) return first;
  throw name.error(fmt::format("name one exercise here, such as {}.", first.name));
}

// The keys that the whole course and a single entry have in common.
void read_shared_keys(const Field& parent, PartialCredit& credit, Conditions& conditions) {
  if (const auto field = parent.find("partial_credit")) {
    field->allow_keys({"over_budget", "cases"});
    if (const auto share = field->find("over_budget")) credit.over_budget = share->number(0, 1);
    if (const auto share = field->find("cases")) credit.cases = share->number(0, 1);
  }
  if (const auto field = parent.find("memory_mb")) {
    conditions.memory_mb = static_cast<int>(field->whole_number(64, 1 << 20));
  }
}

void read_entry_keys(const Field& entry, ExerciseSettings& settings) {
  read_shared_keys(entry, settings.partial_credit, settings.conditions);
  if (const auto points = entry.find("points")) settings.points = points->number(0, 10000);
  const auto extra = entry.find("extra_cases");
  if (!extra) return;
  const support::Pattern case_name("^[0-9]+(x[0-9]+)*(-[-_a-zA-Z0-9]+)?$");
  std::vector<std::string>& names = settings.conditions.extra_cases;
  for (const Field& item : extra->items()) {
    const std::string name = item.text();
    if (case_name.match(name).empty()) {
      throw item.error(fmt::format("'{}' is not the name of a case, such as 777 or 13x1001.",
                                   support::printable(name)));
    }
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
}

void check_entry_keys(const Field& entry, const support::Manifest& manifest) {
  for (const support::Exercise& exercise : manifest.exercises) {
    for (const std::string& name : {exercise.name, exercise.chapter}) {
      if (const auto misplaced = entry.find(name)) {
        throw misplaced->error(
            "write each exercise as `- NAME`, or as `- name: NAME` with its settings below.");
      }
    }
  }
  entry.allow_keys({"name", "points", "partial_credit", "extra_cases", "memory_mb"});
}

void read_exercise_entries(const Field& list, const support::Manifest& manifest, Course& course) {
  const std::vector<Field> entries = list.items();
  if (entries.empty()) throw list.error("`exercises` is empty. Name some, or leave it out.");
  // Chapters come first, so that an exercise's own entry has the last word wherever it stands.
  for (const bool for_chapters : {true, false}) {
    std::set<const support::Exercise*> seen;
    for (const Field& entry : entries) {
      if (entry.is_mapping()) check_entry_keys(entry, manifest);
      const Field name = entry.is_mapping() ? entry.need("name") : entry;
      const cli::Selection named = exercises_named_by(name, manifest);
      if ((named.front()->name != name.text()) != for_chapters) continue;
      for (const support::Exercise* exercise : named) {
        if (!seen.insert(exercise).second) {
          throw name.error(name.text() + " is listed twice. Keep one entry.");
        }
        ExerciseSettings settings = settings_for(course, *exercise);
        if (entry.is_mapping()) read_entry_keys(entry, settings);
        std::erase_if(course.exercises,
                      [&](const ExerciseSettings& each) { return each.exercise == exercise; });
        course.exercises.push_back(settings);
      }
    }
  }
  std::ranges::sort(course.exercises, {}, &ExerciseSettings::exercise);
}

template <class Decision>
void add_decision(std::vector<Decision>& decisions, const Decision& added, const Field& entry) {
  for (const Decision& earlier : decisions) {
    if (earlier.student == added.student && earlier.exercise == added.exercise) {
      throw entry.error(fmt::format("line {} already decides {} for {}. Keep one entry.",
                                    earlier.line, added.exercise, added.student));
    }
  }
  decisions.push_back(added);
}

void read_choices(const Field& list, const support::Manifest& manifest, Course& course) {
  for (const Field& entry : list.items()) {
    entry.allow_keys({"student", "exercise", "file"});
    add_decision(course.choices,
                 {.student = entry.need("student").text(),
                  .exercise = exercise_named_by(entry.need("exercise"), manifest).name,
                  .file = entry.need("file").text(),
                  .line = entry.line()},
                 entry);
  }
}

void read_overrides(const Field& list, const support::Manifest& manifest, Course& course) {
  for (const Field& entry : list.items()) {
    entry.allow_keys({"student", "exercise", "points", "reason", "for_file"});
    const auto for_file = entry.find("for_file");
    const support::Exercise& exercise = exercise_named_by(entry.need("exercise"), manifest);
    add_decision(course.overrides,
                 {.student = entry.need("student").text(),
                  .exercise = exercise.name,
                  .points = entry.need("points").number(0, settings_for(course, exercise).points),
                  .reason = entry.need("reason").text(),
                  .for_file = for_file ? for_file->text() : "",
                  .line = entry.line()},
                 entry);
  }
}

void read_canvas_keys(const Field& canvas, Course& course) {
  canvas.allow_keys({"assignment", "gradebook", "may_lower"});
  if (const auto field = canvas.find("assignment")) course.canvas.assignment = field->text();
  if (const auto field = canvas.find("gradebook")) {
    course.canvas.gradebook = (course.file.parent_path() / field->text()).lexically_normal();
  }
  if (const auto field = canvas.find("may_lower")) {
    course.canvas.may_lower_all = field->is_word("all");
    if (course.canvas.may_lower_all) return;
    for (const Field& student : field->items()) course.canvas.may_lower.push_back(student.text());
  }
}

void read_gradescope_keys(const Field& gradescope, Course& course) {
  const std::vector<std::string> times = {"visible", "after_due_date", "after_published", "hidden"};
  gradescope.allow_keys({"visibility", "extra_visibility"});
  if (const auto field = gradescope.find("visibility")) {
    course.gradescope_visibility = field->one_of(times);
  }
  if (const auto field = gradescope.find("extra_visibility")) {
    course.gradescope_extra_visibility = field->one_of(times);
  }
}

Field read_top(const std::filesystem::path& file) {
  const Field top = Field::read(std::filesystem::absolute(file));
  check_course_format(top);
  top.allow_keys({"format", "title", "chapters", "exercises", "partial_credit", "seed", "memory_mb",
                  "choices", "overrides", "hints", "canvas", "gradescope"});
  return top;
}

}  // namespace

std::vector<std::filesystem::path> read_chapter_folders(const std::filesystem::path& file) {
  std::vector<std::filesystem::path> folders;
  const std::optional<Field> list = file.empty() ? std::nullopt : read_top(file).find("chapters");
  for (const Field& item : list ? list->items() : std::vector<Field>()) {
    folders.push_back(std::filesystem::absolute(file).parent_path() / item.text());
    if (std::error_code absent; is_directory(folders.back() / "chapters", absent)) continue;
    throw item.error(fmt::format(
        "there is no folder {}. Name the one that holds chapters/, starter/ and solutions/, with "
        "its path from this file. To choose among the workbook's chapters, use `exercises`.",
        support::shown_path((folders.back() / "chapters").lexically_normal())));
  }
  return folders;
}

Course read_course(const std::filesystem::path& file, const support::Manifest& manifest) {
  Course course;
  if (file.empty()) return course;
  course.file = std::filesystem::absolute(file);
  const Field top = read_top(course.file);
  if (const auto field = top.find("hints"))
    course.hints = static_cast<int>(field->whole_number(0, 100));
  if (const auto field = top.find("title")) course.title = field->text();
  if (const auto field = top.find("seed")) {
    course.conditions.seed = field->whole_number(0, any_whole_number);
  }
  read_shared_keys(top, course.partial_credit, course.conditions);
  if (const auto field = top.find("exercises")) read_exercise_entries(*field, manifest, course);
  if (const auto field = top.find("choices")) read_choices(*field, manifest, course);
  if (const auto field = top.find("overrides")) read_overrides(*field, manifest, course);
  if (const auto field = top.find("canvas")) read_canvas_keys(*field, course);
  if (const auto field = top.find("gradescope")) read_gradescope_keys(*field, course);
  return course;
}

ExerciseSettings settings_for(const Course& course, const support::Exercise& exercise) {
  for (const ExerciseSettings& settings : course.exercises) {
    if (settings.exercise->name == exercise.name) return settings;
  }
  return {&exercise, static_cast<double>(exercise.points), course.partial_credit,
          course.conditions};
}

std::vector<ExerciseSettings> every_exercise(const Course& course,
                                             const support::Manifest& manifest) {
  std::vector<ExerciseSettings> all;
  all.reserve(manifest.exercises.size());
  for (const support::Exercise& exercise : manifest.exercises) {
    all.push_back(settings_for(course, exercise));
  }
  return all;
}

std::vector<ExerciseSettings> chosen_exercises(const Course& course,
                                               const support::Manifest& manifest,
                                               const std::vector<std::string>& names) {
  if (names.empty()) return course.exercises;
  std::vector<ExerciseSettings> chosen;
  for (const support::Exercise* exercise : cli::select_exercises(manifest.exercises, names)) {
    chosen.push_back(settings_for(course, *exercise));
  }
  return chosen;
}

}  // namespace instructor
