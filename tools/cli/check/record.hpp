/// @file
/// What a verdict means for the student's progress.
#pragma once

#include <string>

#include "course/grader.hpp"
#include "course/progress.hpp"
#include "support/manifest.hpp"
#include "system/files.hpp"

namespace cli {

/// Only a run of every case on the simulator makes a pass, but one failing case there undoes it.
/// @param graded_digest of the starter, as it was graded
void apply_verdict(ExerciseProgress& record, const Verdict& verdict, const GradeRequest& request,
                   const std::string& graded_digest);

/// Grades, and if the file is the starter, notes the outcome in the progress file.
Verdict grade_and_record(const support::Exercise& exercise, const GradeRequest& request,
                         const fs::path& progress_file);

}  // namespace cli
