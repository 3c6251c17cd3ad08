/// @file
/// Whether a solution may be shown.
#pragma once

#include <string>

#include "course/progress.hpp"
#include "course/selection.hpp"
#include "support/manifest.hpp"

namespace cli {

/// Whether the exercise has passed, even if its file has been edited since.
bool has_passed(const support::Exercise& exercise, const Progress& progress);

/// False in a handout.
bool has_solution(const support::Exercise& exercise);

/// @throws Error if this copy of the workbook comes without one of theirs
void require_solutions(const Selection& selection);

/// @throws Error if this copy of the workbook comes without it
std::string read_solution(const support::Exercise& exercise);

}  // namespace cli
