/// @file
/// Files and strings.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace harness {

/// From `offset` to the end. Throws if the file cannot be read.
std::string read_file(const std::string& path, std::size_t offset = 0);
void write_file(const std::string& path, std::string_view content);

/// Without their line ends, which may be CRLF.
std::vector<std::string> split_lines(std::string_view text);
std::string trim(std::string_view text);
bool contains(std::string_view text, std::string_view part);

/// A line of the student's, cut short and without control characters, so that it is safe to show.
std::string printable(std::string_view line);

/// `path` relative to the folder `root` if it lies below it, and otherwise unchanged.
std::string relative_to(const std::string& root, const std::string& path);

}  // namespace harness
