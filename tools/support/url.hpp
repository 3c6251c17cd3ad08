/// @file
/// Text that goes into a URL.
#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

namespace support {

/// With `%20` and the like for all but letters, digits and the punctuation of plain paths.
inline std::string url_escaped(std::string_view text) {
  constexpr std::string_view plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-~";
  std::string escaped;
  for (const char letter : text) {
    if (plain.find(letter) != std::string_view::npos) {
      escaped += letter;
    } else {
      escaped += fmt::format("%{:02X}", static_cast<unsigned char>(letter));
    }
  }
  return escaped;
}

}  // namespace support
