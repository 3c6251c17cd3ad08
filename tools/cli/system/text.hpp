/// @file
/// Small helpers for the text of messages.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace cli {

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

std::vector<std::string> split_lines(std::string_view text);

/// Without white space at either end.
std::string trimmed(std::string_view text);

/// The last `count` lines, each indented, for quoting a tool's output.
std::string quoted_tail(std::string_view text, std::size_t count);

/// "1 finding", "2 findings".
std::string counted(std::size_t count, std::string_view noun);

/// The word as it must be typed in a shell.
std::string shell_word(std::string_view word);

/// The candidate that is most like `typed`, or "" if none is like it at all.
std::string nearest_match(std::string_view typed, const std::vector<std::string>& candidates);

}  // namespace cli
