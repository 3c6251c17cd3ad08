/// @file
/// Grades one answer from start to end.
#pragma once

#include "harness/grader/manifest.hpp"
#include "harness/grader/options.hpp"
#include "harness/grader/verdict.hpp"

namespace harness {

/// Compiles the answer and runs the program's doctest cases on it. Throws if the command, the
/// machine or the exercise is at fault.
Verdict grade(const Manifest& manifest, const Options& options);

}  // namespace harness
