/// @file
/// A handout, an autograder and the book each need the course as one tree.
#pragma once

#include <optional>
#include <set>

#include "course/workspace.hpp"
#include "support/temp_folder.hpp"

namespace cli {

/// The checkout, and each folder outside it that has exercises.
std::set<fs::path> folders_of(const Workspace& workspace);

/// If there are chapters outside the checkout, this is a passing copy of it with them laid inside.
/// It is for reading, and nothing can be built in it.
class WholeCourse {
 public:
  /// @throws Error if two files have one path, and cannot be joined
  explicit WholeCourse(const Workspace& original);

  const Workspace& workspace() const { return workspace_; }

 private:
  std::optional<support::TempFolder> folder_;
  Workspace workspace_;
};

}  // namespace cli
