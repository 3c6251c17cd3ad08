/// @file
/// POSIX extended regular expressions. `std::regex` takes seconds to compile, and overflows the
/// stack on the very long lines that template errors make.
#pragma once

#include <regex.h>

#include <string>
#include <vector>

namespace support {

class Pattern {
 public:
  explicit Pattern(const char* expression);
  Pattern(const Pattern&) = delete;
  Pattern& operator=(const Pattern&) = delete;
  ~Pattern() { regfree(&compiled_); }

  /// The first match and its groups, or nothing.
  std::vector<std::string> match(const std::string& text) const;

 private:
  regex_t compiled_{};
};

}  // namespace support
