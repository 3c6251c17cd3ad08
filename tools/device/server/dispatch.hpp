/// @file
/// Turns a call's bytes into a call of the function that serves it.
#pragma once

#include <cstdint>
#include <string_view>

#include "runtime/protocol.hpp"

namespace sim {

/// @param is_nested the device is in the middle of something else, and waits for the program
std::uint64_t dispatch(const CallHeader& header, std::string_view arguments, bool is_nested);

/// Removes them from the front of a message, which is damaged if it has too few.
std::string_view take_bytes(std::string_view& message, std::size_t count);

/// For a message that the client library would never send.
[[noreturn]] void stop_for_damage();

}  // namespace sim
