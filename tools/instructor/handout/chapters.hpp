/// @file
/// The part of a handout that depends on which exercises are chosen.
#pragma once

#include <string>
#include <vector>

#include "course/course.hpp"
#include "course/workspace.hpp"
#include "handout/file_set.hpp"

namespace instructor {

/// Adds the exercises, their lessons, and the headers that they include, from any chapter.
/// @param hints how many of each exercise's
/// @param notes receives what the instructor should know
/// @throws Error if an exercise includes a file that students must not have
void add_chapters(FileSet& files, const cli::Workspace& workspace,
                  const std::vector<ExerciseSettings>& chosen, int hints,
                  std::vector<std::string>& notes);

}  // namespace instructor
