/// @file
/// Proves that an exercise marks its own starter, right answers and wrong answers as it should.
#pragma once

#include "exercise/manifest.hpp"
#include "grader/options.hpp"

namespace harness {

/// Prints the outcome and returns an exit status: 0 if the claim in `options.selftest` holds.
int run_selftest(const Manifest& manifest, Options options);

}  // namespace harness
