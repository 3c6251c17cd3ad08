/// @file
/// How much of the data an answer's host code may handle itself.
#pragma once

#include <cstdint>

namespace sim {

/// So much may be passed to a kernel by value, or be finished on the host.
constexpr std::uint64_t bytes_of_a_few_cells = 1024;

}  // namespace sim
