/// @file
/// The file that `run --report` writes.
#pragma once

#include <string>

#include "run/outcome.hpp"

namespace cli {

std::string report_json(const RunOutcome& outcome);

}  // namespace cli
