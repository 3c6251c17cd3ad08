/// @file
/// Small helpers for the text of messages.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace support {

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// Without their line ends, which may be CRLF.
std::vector<std::string> split_lines(std::string_view text);

/// Changes ASCII letters only, whatever the locale.
std::string lower_case(std::string_view text);

/// The pieces between any of the separators, empty ones included.
std::vector<std::string> split_at(std::string_view text, std::string_view separators);

/// Without white space at either end.
std::string trimmed(std::string_view text);

/// With every `from`, which is not empty, changed to `to`.
std::string replaced(std::string_view text, std::string_view from, std::string_view to);

/// The last `count` lines, each indented, for quoting a tool's output.
std::string quoted_tail(std::string_view text, std::size_t count);

/// "1 finding", "2 findings".
std::string counted(std::size_t count, std::string_view noun);

/// As text or a quoted attribute in HTML or XML.
std::string html_escaped(std::string_view text);

/// The word as it must be typed in a shell.
std::string shell_word(std::string_view word);

/// A line of the student's, cut short and without control characters, so that it is safe to show.
std::string printable(std::string_view line);

}  // namespace support
