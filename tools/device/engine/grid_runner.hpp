/// @file
/// Runs a launch. Blocks run one after another; more become resident only while some wait on
/// memory.
#pragma once

#include <optional>

#include "engine/observer.hpp"

namespace sim {

/// `grid` needs its device, kernel, sizes and operation, and the kernel its parameters.
/// @return why the kernel stopped early, if it did
std::optional<KernelStop::Reason> run_grid(Grid& grid);

}  // namespace sim
