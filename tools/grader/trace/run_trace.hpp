/// @file
/// A grader's `--trace`.
#pragma once

#include "grader/options.hpp"

namespace harness {

/// Returns the grader's exit status.
int run_trace(const Manifest& manifest, const Options& options);

}  // namespace harness
