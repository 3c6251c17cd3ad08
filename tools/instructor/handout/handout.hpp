/// @file
/// A copy of the course for students. docs/handout.md describes it.
#pragma once

#include <string>
#include <vector>

#include "course/course.hpp"
#include "course/workspace.hpp"
#include "handout/file_set.hpp"
#include "system/exit.hpp"

namespace instructor {

struct HandoutOptions {
  std::string folder;
  std::vector<std::string> names;  ///< Chapters and exercises.
  std::string course_file;
  bool without_hints = false;
  std::vector<std::string> allowed;  ///< Files that are meant to hold code of an answer.
};

struct Handout {
  std::vector<ExerciseSettings> exercises;
  FileSet files;
  std::vector<std::string> notes;  ///< For the instructor.
  int hints = 0;                   ///< For each exercise.
};

/// Chooses the files. It neither looks for leaks nor writes. @throws Error
Handout plan_handout(const cli::Workspace& workspace, const HandoutOptions& options);

/// @throws Error, and then nothing is written
cli::Exit handout_command(const cli::Workspace& workspace, const HandoutOptions& options);

}  // namespace instructor
