/// @file
/// Grades one answer from start to end.
#pragma once

#include "exercise/manifest.hpp"
#include "grader/options.hpp"
#include "grader/verdict.hpp"

namespace harness {

/// What is known before any case has run: the build's problem, or else whether it is the starter.
Verdict open_verdict(const Manifest& manifest, const Options& options,
                     const compile::Module& module);

/// Compiles the answer and runs the program's doctest cases on it. Throws if the command, the
/// machine or the exercise is at fault.
Verdict grade(const Manifest& manifest, const Options& options);

}  // namespace harness
