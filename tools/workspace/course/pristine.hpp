/// @file
/// Starters as they were handed out. The student edits the only file in `starter/`, so a copy is
/// kept beside the exercise's task.
#pragma once

#include <string>

#include "course/workspace.hpp"

namespace cli {

fs::path pristine_copy_path(const support::Exercise& exercise);

/// From the pristine copy, git's history or a snapshot: the first with the right fingerprint.
/// @throws Error if there is none
std::string pristine_starter(const Workspace& workspace, const support::Exercise& exercise);

/// Takes a snapshot of each untouched starter that has no pristine copy. It never fails.
void snapshot_starters(const Workspace& workspace);

}  // namespace cli
