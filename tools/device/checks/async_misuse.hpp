/// @file
/// Explains a bulk copy, an `mbarrier` or a `wgmma` with which a GPU would fault or hang.
#pragma once

#include "checks/findings.hpp"

namespace sim {

void report_async_misuse(CheckContext context, const AsyncMisuse& misuse);

}  // namespace sim
