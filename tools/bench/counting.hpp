/// @file
/// What stands in for times where there are none.
#pragma once

#include "bench/entrants.hpp"
#include "grader/options.hpp"

namespace harness {

/// Runs the answer and the solution on the simulator, in the largest measured case. A right answer
/// has its counts even if it misses a budget.
BenchRecord count_on_simulator(const Manifest& manifest, Options options);

std::string largest_measured_case(Options options);

/// Counts one of them in the case that the options name, and rejects it if it is wrong there.
void count_entrant(const Manifest& manifest, Options options, Entrant& entrant);

}  // namespace harness
