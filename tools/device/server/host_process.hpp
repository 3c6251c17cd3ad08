/// @file
/// The program is the device's child, and neither outlives the other.
#pragma once

#include <string>
#include <vector>

#include "server/control.hpp"

namespace sim {

/// Returns the device's end of their socket. When the program ends, this process ends at once and
/// in the same way, even in the middle of a kernel.
int start_host_process(std::vector<std::string> command, Trust trust);

/// For when the program no longer listens.
[[noreturn]] void end_with_host();

[[noreturn]] void end_both(int status);

}  // namespace sim
