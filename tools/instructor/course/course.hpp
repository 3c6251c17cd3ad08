/// @file
/// The course file: what is graded, and for how much. docs/instructors.md gives its keys.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "model/canvas_settings.hpp"
#include "support/manifest.hpp"

namespace instructor {

/// The seed of `check`, which students know.
constexpr std::uint64_t public_seed = 1;

/// Shares of an exercise's points, from 0 to 1. An answer that fails gets the larger.
struct PartialCredit {
  double over_budget = 0;  ///< Every result is right, but a budget is missed or memory leaks.
  double cases = 0;        ///< Scaled by the cases that pass.

  bool is_given() const { return over_budget > 0 || cases > 0; }
};

/// The settings that can change a verdict.
struct Conditions {
  std::uint64_t seed = public_seed;
  std::vector<std::string> extra_cases{};
  std::optional<int> memory_mb{};  ///< Nothing for the graders' own limit.
};

struct ExerciseSettings {
  const support::Exercise* exercise = nullptr;  ///< In the manifest that the course was read with.
  double points = 0;
  PartialCredit partial_credit{};
  Conditions conditions{};
};

/// Which of a student's files is the answer.
struct FileChoice {
  std::string student;
  std::string exercise;
  std::string file;
  int line = 0;  ///< In the course file.
};

/// A mark that the instructor gives in place of the grader's.
struct MarkOverride {
  std::string student;
  std::string exercise;
  double points = 0;
  std::string reason;
  std::string for_file;  ///< An `Answer::id`, or empty for the file that it is first used with.
  int line = 0;
};

struct Course {
  std::filesystem::path file;  ///< Empty if there is none.
  std::string title = "CUDA Workbook";
  /// Those that the file names, in the order of the course. None if it names none.
  std::vector<ExerciseSettings> exercises;
  PartialCredit partial_credit;  ///< For exercises that have none of their own.
  Conditions conditions;         ///< The same; it has no extra cases.
  std::vector<FileChoice> choices;
  std::vector<MarkOverride> overrides;
  int hints = 2;  ///< Of each exercise, in a handout. The third is nearly the code.

  CanvasSettings canvas;
  /// Of the score and feedback, and of what extra cases show: `visible`, `after_due_date`,
  /// `after_published` or `hidden`.
  std::string gradescope_visibility = "visible";
  std::string gradescope_extra_visibility = "after_published";
};

/// What the file names under `chapters`. They come first, since its other keys may name their
/// exercises. @throws Error
std::vector<std::filesystem::path> read_chapter_folders(const std::filesystem::path& file);

/// An empty path gives the defaults. @throws Error with the line and the nearest match
Course read_course(const std::filesystem::path& file, const support::Manifest& manifest);

/// The exercise's entry in the course file, or the course's defaults.
ExerciseSettings settings_for(const Course& course, const support::Exercise& exercise);

/// `settings_for` each exercise of the workbook.
std::vector<ExerciseSettings> every_exercise(const Course& course,
                                             const support::Manifest& manifest);

/// The exercises and chapters that `names` gives, or else those of the course file.
/// @throws Error for an unknown name
std::vector<ExerciseSettings> chosen_exercises(const Course& course,
                                               const support::Manifest& manifest,
                                               const std::vector<std::string>& names);

}  // namespace instructor
