/// @file
/// Whether a solution may be shown.
#pragma once

#include <string>

#include "course/progress.hpp"
#include "support/manifest.hpp"

namespace cli {

/// Whether the exercise has passed, even if its file has been edited since.
bool has_passed(const support::Exercise& exercise, const Progress& progress);

/// @throws Error if this copy of the workbook comes without it
std::string read_solution(const support::Exercise& exercise);

}  // namespace cli
