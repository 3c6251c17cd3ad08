/// @file
/// Who is graded, on what, and by which course file.
#pragma once

#include "course/course.hpp"
#include "course/workspace.hpp"
#include "grading/grade_class.hpp"
#include "grading/out_folder.hpp"
#include "keeping/kept_class.hpp"

namespace instructor {

struct Roster {
  Course course{};
  std::vector<ExerciseSettings> exercises{};
  /// Each member has an answer to each exercise. Its files lie in the output folder's scratch.
  KeptClass kept{};
  std::vector<std::string> notes{};  ///< For the class page.
  std::vector<std::string> news{};   ///< About this run, so for the terminal alone.
};

/// The class with the submissions, if there are any, added to it. Where the options name no course
/// file or no exercises, the class's own are kept.
/// @throws Error, also if a student is named who is not in the class
Roster read_roster(const cli::Workspace& workspace, const ClassOptions& options,
                   const std::filesystem::path& course_file, KeptClass kept, const OutFolder& out);

/// Tells one class from another: who is in it, and with which files.
std::string roster_digest(const Roster& roster);

}  // namespace instructor
