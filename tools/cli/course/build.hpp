/// @file
/// Driving the CMake build.
#pragma once

#include <string>
#include <vector>

#include "course/workspace.hpp"

namespace cli {

/// Brings targets up to date, one terminal at a time, with the noise in the build folder's log.
/// @param what names them in the progress line: "the simulator"
/// @throws Error
void build_targets(const Workspace& workspace, const std::vector<std::string>& targets,
                   const std::string& what);

}  // namespace cli
