/// @file
/// Whether this build has the instructors' commands, which need libraries that students do not.
#pragma once

#include <string>

#include "course/workspace.hpp"

namespace cli {

/// False in a handout.
bool has_instructor_sources(const Workspace& workspace);

/// Names the libraries that CMake did not find, and says how to get them. "" if it found all.
std::string advice_on_instructor_packages(const Workspace& workspace);

}  // namespace cli
