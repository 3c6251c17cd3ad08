/// @file
/// Text as editors save it, and the characters in it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace support {

/// The same code as nvcc can read it, line for line. A byte-order mark is honoured, and any other
/// file keeps its bytes, but for its line ends.
std::string compilable_source(std::string_view bytes);

/// The same, for showing: what is not UTF-8 becomes U+FFFD.
std::string source_as_utf8(std::string_view bytes);

struct Character {
  std::optional<char32_t> code;  ///< Empty for bytes that are not UTF-8.
  std::size_t bytes = 1;
};

/// @param text is not empty
Character first_character(std::string_view text);

/// How wide a terminal draws it.
int columns_of(char32_t code);

}  // namespace support
