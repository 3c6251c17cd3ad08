/// @file
/// A verdict as JSON.
#pragma once

#include <string>

#include "exercise/manifest.hpp"
#include "grader/verdict.hpp"

namespace harness {

/// The result that docs/harness.md describes.
std::string verdict_json(const Verdict& verdict, const Manifest& manifest, const std::string& text);

}  // namespace harness
