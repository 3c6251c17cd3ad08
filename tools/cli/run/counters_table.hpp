/// @file
/// The tables that `run --counters` prints.
#pragma once

#include <string>
#include <vector>

#include "report/report.hpp"

namespace cli {

/// A table for each launch, with a row for each source line and kind of access. A run of launches
/// with the same shape and counts is shown once.
std::string counters_table(const std::vector<sim::Launch>& launches, bool optimized);

}  // namespace cli
