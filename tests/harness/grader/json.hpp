/// @file
/// All of the grader's JSON. It is in one file because the library is slow to compile.
#pragma once

#include <string>

#include "harness/grader/manifest.hpp"
#include "harness/grader/verdict.hpp"

namespace harness {

Manifest read_manifest(const std::string& path, const std::string& exercise);

/// The result that docs/harness.md describes.
std::string verdict_json(const Verdict& verdict, const Manifest& manifest, const std::string& text);

}  // namespace harness
