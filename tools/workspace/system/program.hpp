/// @file
/// How a program starts and ends.
#pragma once

#include <functional>

#include "system/exit.hpp"

namespace cli {

/// Returns the exit status, having dealt with errors, Ctrl-C and output that could not be written.
int run_program(const std::function<Exit()>& work);

}  // namespace cli
