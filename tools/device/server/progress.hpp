/// @file
/// Shows that a long kernel is getting on.
#pragma once

#include <optional>

#include "engine/observer.hpp"

namespace sim {

/// @param shows_progress stderr is a terminal, on which a line may be drawn and wiped again
/// @return why the kernel ended early, if it did
std::optional<KernelStop::Reason> run_to_end(Grid& grid, bool shows_progress);

}  // namespace sim
