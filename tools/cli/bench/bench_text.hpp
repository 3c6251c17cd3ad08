/// @file
/// What `bench` prints.
#pragma once

#include <string>
#include <vector>

#include "bench/bench_result.hpp"

namespace cli {

/// Tables of times, tables of counts, and then why anybody is missing from them.
/// @param command how the user starts us: "./workbook"
std::string bench_text(const std::vector<BenchResult>& results, const std::string& command);

}  // namespace cli
