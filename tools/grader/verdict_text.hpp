/// @file
/// A verdict in words.
#pragma once

#include <string>

#include "exercise/manifest.hpp"
#include "grader/verdict.hpp"

namespace harness {

/// A headline, the findings of one failure, and the next step.
std::string verdict_text(const Verdict& verdict, const Manifest& manifest);

/// The same for a student who is not at this machine: no commands, no seed and no points.
std::string feedback_text(const Verdict& verdict, const Manifest& manifest);

}  // namespace harness
