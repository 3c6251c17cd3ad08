/// @file
/// Why a launch has no threads, as far as its arguments tell.
#pragma once

#include "server/context.hpp"

namespace sim {

/// @param arguments the address of their addresses in the host, or 0
const char* cause_of_empty_grid(Context& context, const Grid& grid, std::uint64_t arguments);

}  // namespace sim
