/// @file
/// Explains a misuse of a named barrier, of the cluster's barrier or of `setmaxnreg`.
#pragma once

#include "checks/findings.hpp"

namespace sim {

void report_gate_misuse(CheckContext context, const GateMisuse& misuse);

}  // namespace sim
