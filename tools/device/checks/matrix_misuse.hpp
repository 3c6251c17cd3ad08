/// @file
/// Explains the mistakes that only tensor-core instructions can make.
#pragma once

#include "checks/findings.hpp"

namespace sim {

void report_matrix_misuse(CheckContext context, const MatrixMisuse& misuse);

}  // namespace sim
