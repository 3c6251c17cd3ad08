/// @file
/// A grader's `--bench`.
#pragma once

#include "harness/grader/options.hpp"

namespace harness {

/// Returns the grader's exit status.
int run_bench(const Manifest& manifest, const Options& options);

}  // namespace harness
