/// @file
/// Formats the output of a kernel's `printf`.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>

namespace sim {

struct Printed {
  std::string text;
  unsigned arguments = 0;  ///< Device `printf` returns this, and not a count of characters.
};

/// @param packed the arguments, each aligned to its size
/// @param string_at reads a string from device memory
Printed format_printf(const std::string& format, std::span<const std::uint8_t> packed,
                      const std::function<std::string(std::uint64_t)>& string_at);

}  // namespace sim
