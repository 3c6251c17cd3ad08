/// @file
/// For a program that runs an answer on its device's behalf, one call after another.
#pragma once

#include <cstdint>

namespace sim {

/// Reports how the last job ended, and waits for the arguments of the next.
[[gnu::visibility("default")]] const std::uint64_t* await_job(std::uint64_t outcome);

}  // namespace sim
