/// @file
/// Asking a grader for the profile of an answer, and remembering its medal and its time.
#pragma once

#include "course/grader.hpp"
#include "course/workspace.hpp"
#include "profile/profiled.hpp"

namespace cli {

/// Whether the exercise is about speed.
bool has_benchmark(const support::Exercise& exercise);

/// Where something of the exercise's profiles is kept.
fs::path profile_file(const Workspace& workspace, const support::Exercise& exercise,
                      const char* extension);

struct ExerciseProfile {
  support::Status status = support::Status::passed;
  std::string problem;  ///< Why the answer was not profiled.
  Profiled profiled;
};

/// Runs the grader, which must be built. Medals are given for the default card. A student's own
/// file has its attempts remembered, and its medal if it has passed. @throws Error
ExerciseProfile profile_exercise(const Workspace& workspace, const support::Exercise& exercise,
                                 const GradeRequest& request, const sim::Card& card);

/// For an answer that has just passed. A profile that fails leaves it without a medal, and says
/// why.
struct Award {
  Medal medal = Medal::none;
  std::string text = {};
};
Award award_medal(const Workspace& workspace, const support::Exercise& exercise,
                  const GradeRequest& request);

}  // namespace cli
