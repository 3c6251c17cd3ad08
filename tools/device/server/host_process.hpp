/// @file
/// The program is the device's child, and neither outlives the other.
#pragma once

#include <string>
#include <vector>

#include "server/context.hpp"
#include "server/control.hpp"

namespace sim {

/// Connects `context.host` to it. When the program ends, this process ends at once and
/// in the same way, even in the middle of a kernel.
void start_host_process(Context& context, std::vector<std::string> command, Trust trust);

/// For when the program no longer listens.
[[noreturn]] void end_with_host();

[[noreturn]] void end_both(const Context& context, int status);

}  // namespace sim
