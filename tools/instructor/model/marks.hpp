/// @file
/// The marks of a class, from which every sheet and page is written.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/submission.hpp"
#include "support/status.hpp"

namespace instructor {

struct GradedExercise {
  std::string name;
  std::string title;
  double points = 0;
};

/// The first finding of an answer, by which the class page counts mistakes.
struct Mistake {
  std::string kind;
  std::string title;
  std::string pattern;  ///< The name of the pattern of wrong outputs, if there is one.
  int line = 0;         ///< In the student's file, or 0.
};

/// These start the `reason` of an override, and of a failure whose file is in doubt.
constexpr std::string_view set_by_instructor = "Set by the instructor: ";
constexpr std::string_view doubtful_failure = "The file that was graded does not pass. ";

struct Mark {
  /// The points that the instructor gave in place of the grader's, if any.
  enum class Given : std::uint8_t { none, less, full };

  support::Status status = support::Status::fault;
  /// Nothing for `unsupported`, `undecided` and `fault`: those are flagged, and are never zeros.
  std::optional<double> points;
  std::string reason;  ///< One line that says why it has these points, or none.
  std::string origin;  ///< See `Answer`.
  std::string note;    ///< See `Answer`.
  int cases_passed = 0;
  int cases = 0;
  std::optional<Mistake> mistake;
  Given given = Given::none;
  std::string file_id;  ///< What an override's `for_file` calls the work.

  bool is_pass() const { return status == support::Status::passed || given == Given::full; }
  bool is_absent() const {
    return given == Given::none &&
           (status == support::Status::missing || status == support::Status::not_started);
  }
};

struct StudentMarks {
  Student student;
  std::vector<std::string> notes;
  std::vector<Mark> marks;  ///< In the order of `ClassMarks::exercises`.
};

/// The long texts behind a mark. They stay on disk until a student's page is written.
struct Details {
  std::string feedback;  ///< The grader's words. They never hold the seed.
  std::string source;    ///< The graded file, in UTF-8.
};

struct ClassMarks {
  std::string title;
  std::string layout;
  std::vector<GradedExercise> exercises;
  std::vector<StudentMarks> students;  ///< In the order of their keys.
  std::vector<std::string> notes;      ///< For the instructor alone.
};

}  // namespace instructor
