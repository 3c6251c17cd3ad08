/// @file
/// Shared by the records of the report stream.
#pragma once

#include <nlohmann/json.hpp>

#include "report/report.hpp"

namespace sim {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SourceLine, file, line)

}  // namespace sim
