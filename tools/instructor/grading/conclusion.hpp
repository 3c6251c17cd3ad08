/// @file
/// How `grade` and `merge` both end.
#pragma once

#include "course/workspace.hpp"
#include "grading/results.hpp"
#include "system/exit.hpp"

namespace instructor {

/// Writes the sheets and pages, and prints what needs attention and which files to open.
/// @param news about this run, which no page has
/// @return `ok` if every answer has a mark, `code_problem` if only undecided ones lack one
/// @throws Error
cli::Exit conclude_class(const cli::Workspace& workspace, const OutFolder& out,
                         const ClassResults& results, const CanvasSettings& canvas,
                         std::vector<std::string> news);

/// Under one heading, if there are any. Of a long list, only the start is shown.
void print_notes(const std::vector<std::vector<std::string>>& lists);

}  // namespace instructor
