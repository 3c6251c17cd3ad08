#include "support/fingerprint.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstdint>

#include "support/comments.hpp"
#include "support/encoding.hpp"

namespace support {
namespace {

/// The length of the white space or comment at the start of `source`.
std::size_t ignored_length(std::string_view source) {
  return std::isspace(static_cast<unsigned char>(source[0])) != 0 ? 1 : comment_length(source);
}

/// A string literal is taken whole; anything else a character at a time.
std::size_t code_length(std::string_view source) {
  if (source[0] != '"') return 1;
  std::size_t at = 1;
  while (at < source.size() && source[at] != '"') at += source[at] == '\\' ? 2 : 1;
  return std::min(at + 1, source.size());
}

}  // namespace

std::string fingerprint(std::string_view saved) {
  const std::string clean = compilable_source(saved);
  std::string_view source = clean;
  std::uint32_t hash = 0x811c9dc5;  // FNV-1a
  while (!source.empty()) {
    std::size_t count = ignored_length(source);
    if (count == 0) {
      count = code_length(source);
      for (const unsigned char byte : source.substr(0, count)) hash = (hash ^ byte) * 0x01000193;
    }
    source.remove_prefix(count);
  }
  return fmt::format("{:08x}", hash);
}

}  // namespace support
