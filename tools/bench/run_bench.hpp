/// @file
/// A grader's `--bench`. It prints samples or counts as JSON; `./workbook bench` makes the tables.
#pragma once

#include <string>

#include "bench/record.hpp"
#include "grader/options.hpp"

namespace harness {

/// The format of docs/bench.md, without the figures that follow from the samples.
/// @param not_timed the reason, should the record have no times
std::string bench_json(const Exercise& exercise, const BenchRecord& record,
                       const std::string& not_timed = "no-benchmark");

/// Returns the grader's exit status.
int run_bench(const Manifest& manifest, const Options& options);

}  // namespace harness
