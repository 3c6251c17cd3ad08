/// @file
/// What is remembered between commands: passes, medals and hints seen.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "course/medal.hpp"
#include "system/files.hpp"

namespace cli {

struct ExerciseProgress {
  std::string passed_digest;  ///< Of the starter as it was when it passed; "" if it has not.
  int hints_seen = 0;
  Medal medal = Medal::none;  ///< The best so far.

  bool operator==(const ExerciseProgress&) const = default;
};

/// By the exercise's name.
using Progress = std::map<std::string, ExerciseProgress>;

/// A file that is damaged or of a newer format counts as empty, with a warning.
Progress load_progress(const fs::path& file);

/// Reads, changes and replaces one exercise's record under a lock. A damaged file is kept under
/// another name and a newer one is left alone. Failing to save is a warning: a verdict stands
/// without it.
void update_progress(const fs::path& file, const std::string& exercise,
                     const std::function<void(ExerciseProgress&)>& change);

}  // namespace cli
