/// @file
/// The JSON of `bench`, as a grader gives it and as the command hands it out.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/bench_result.hpp"

namespace cli {

/// Nothing if the text is not a grader's whole result.
std::optional<BenchResult> read_bench_result(const std::string& text);

std::string bench_results_json(const std::vector<BenchResult>& results);

}  // namespace cli
