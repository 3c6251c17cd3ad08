/// @file
/// Paths through the course, from `chapters/paths.txt`, and the one that the student follows.
#pragma once

#include <string>
#include <vector>

#include "course/selection.hpp"

namespace cli {

struct CoursePath {
  std::string name;
  std::string purpose;
  Selection exercises;  ///< In the order in which they are taken.
};

/// Those whose chapters are all here, which a handout's may not be.
std::vector<CoursePath> course_paths(const Workspace& workspace);

/// "" if there is none.
std::string followed_path(const Workspace& workspace);

/// @param name "" for the order of the chapters' numbers
void follow_path(const Workspace& workspace, const std::string& name);

/// Moves the followed path's exercises to the front, so that every command takes them first.
void put_in_path_order(Workspace& workspace);

}  // namespace cli
