/// @file
/// How many cores there are, and how simulators that run side by side share them.
#pragma once

namespace process {

/// The most threads that a simulated device may use. Graders pass it on to theirs.
constexpr const char* threads_variable = "WORKBOOK_SIM_THREADS";

/// The cores that this process may use, within its container's quota, and capped so that as many
/// compilers fit in memory.
int usable_cores();

}  // namespace process
