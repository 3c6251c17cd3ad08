/// @file
/// Puts new sheets and pages in a folder that may also hold the instructor's own work.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "grading/out_folder.hpp"

namespace instructor {

/// The names of the sheets and pages that are no longer as we left them.
std::set<std::string> edited_reports(const OutFolder& out);

/// Moves the files below `drafts` to the same places in the output folder, and removes those of an
/// earlier run that are not among them. A file that is not exactly as we left it is never lost: if
/// it is in the way, it becomes `NAME.backup-N`.
/// @return a line for each such backup
/// @throws Error
std::vector<std::string> publish_reports(const OutFolder& out, const fs::path& drafts);

}  // namespace instructor
