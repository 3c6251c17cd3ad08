/// @file
/// A verdict in words.
#pragma once

#include <string>

#include "harness/grader/manifest.hpp"
#include "harness/grader/verdict.hpp"

namespace harness {

/// A headline, the findings of one failure, and the next step.
std::string verdict_text(const Verdict& verdict, const Manifest& manifest);

}  // namespace harness
