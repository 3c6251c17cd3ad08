/// @file
/// Starting an exercise again.
#pragma once

#include <string>

#include "course/workspace.hpp"

namespace cli {

/// Keeps the student's file under a new name beside it, and puts the pristine starter back.
/// @return what was done, for the student
/// @throws Error, and then the student's file is as it was
std::string reset_starter(const Workspace& workspace, const support::Exercise& exercise);

}  // namespace cli
