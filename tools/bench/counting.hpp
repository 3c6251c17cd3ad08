/// @file
/// What stands in for times where there are none.
#pragma once

#include "bench/entrants.hpp"
#include "grader/options.hpp"

namespace harness {

/// Runs the answer and the solution on the simulator, in the largest measured case. A right answer
/// has its counts even if it misses a budget.
BenchRecord count_on_simulator(const Manifest& manifest, const Options& options);

/// The same for one of them, which is rejected if it is wrong there.
void count_entrant(const Manifest& manifest, Options options, Entrant& entrant);

}  // namespace harness
