/// @file
/// A grader's `--export`: one case as a program of its own, for a debugger or a profiler to start.
#pragma once

#include "grader/options.hpp"

namespace harness {

/// Prints the case's name and the command that runs it, as JSON. Returns the exit status.
int export_case(const Manifest& manifest, Options options);

}  // namespace harness
