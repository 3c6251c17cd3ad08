/// @file
/// Authors solve their starters in place to try them, and that must never reach students.
#pragma once

#include <string>
#include <vector>

#include "course/course.hpp"
#include "course/workspace.hpp"

namespace instructor {

/// Grades the file in `starter/`. Returns whole lines, or "" if it is fit to hand out.
std::string fault_of_starter(const cli::Workspace& workspace, const support::Exercise& exercise);

/// For those that have no pristine copy. @throws Error
void require_fit_starters(const cli::Workspace& workspace,
                          const std::vector<ExerciseSettings>& exercises);

}  // namespace instructor
