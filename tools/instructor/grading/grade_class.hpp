/// @file
/// The command `grade`. docs/instructors.md describes it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "course/workspace.hpp"
#include "grading/out_folder.hpp"
#include "keeping/kept_class.hpp"
#include "system/exit.hpp"

namespace instructor {

struct ClassOptions {
  std::string submissions;  ///< Empty to grade the class that `out` holds.
  std::string out;
  std::string course_file;
  std::vector<std::string> exercises;  ///< Or chapters.
  std::vector<std::string> removed;    ///< Students who leave the class.
  std::string gradebook;               ///< In place of the course file's.
  std::string layout;
  std::string name_encoding;
  std::optional<Shard> shard;
  int jobs = 0;  ///< 0 for one a core.
  bool no_sandbox = false;
  bool dry_run = false;  ///< Stop before the first student.
};

/// From "vector_add,04". @throws Error if it has no name
std::vector<std::string> parse_exercise_list(const std::string& text);

/// From "2/8". @throws Error
Shard parse_shard(const std::string& text);

/// @throws Error
cli::Exit grade_class(const cli::Workspace& workspace, const ClassOptions& options);

/// The same, in a folder that is open already, and with this for the class that it holds.
cli::Exit grade_kept_class(const cli::Workspace& workspace, const ClassOptions& options,
                           const OutFolder& out, KeptClass kept);

}  // namespace instructor
