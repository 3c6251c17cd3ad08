/// @file
/// A grader's `--profile`. It prints the simulator's estimates as JSON, for `./workbook profile`.
#pragma once

#include "grader/options.hpp"

namespace harness {

/// Returns the grader's exit status.
int run_profile(const Manifest& manifest, const Options& options);

}  // namespace harness
