/// @file
/// Chapters that an instructor keeps outside the checkout, in folders that are laid out as it is.
#pragma once

#include <vector>

#include "course/workspace.hpp"

namespace instructor {

/// The folders below `root/chapters` that declare exercises, by name.
std::vector<cli::fs::path> chapters_in(const cli::fs::path& root);

/// The workspace with their exercises too, whose build is configured for them. @throws Error
cli::Workspace with_own_chapters(const cli::Workspace& workspace,
                                 const std::vector<cli::fs::path>& folders);

/// The same for the folders that a course file names under `chapters`. "" names none.
cli::Workspace with_course(const cli::Workspace& workspace, const cli::fs::path& course_file);

}  // namespace instructor
