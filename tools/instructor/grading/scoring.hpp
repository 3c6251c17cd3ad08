/// @file
/// From what a grader said to points.
#pragma once

#include <string_view>

#include "course/course.hpp"
#include "grading/record.hpp"
#include "model/marks.hpp"

namespace instructor {

/// @param starter the record of `support::original_starter` under the same conditions, for what
/// that
///   achieves earns nothing. It is read only where partial credit is given.
Mark mark_of(const Record& record, const ExerciseSettings& settings, const Record& starter);

/// Adds which file the mark is for, and flags it if the file fails and may be the wrong one.
Mark mark_for_file(Mark mark, const Answer& answer);

/// For an answer that is missing or undecided.
Mark mark_without_file(const Answer& answer);

/// A fault's reason is left out, as it may name the instructor's folders.
Details details_of(const Record& record, std::string_view saved);

}  // namespace instructor
