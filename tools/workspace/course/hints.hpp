/// @file
/// Reading an exercise's hints.md.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cli {

/// The text under each `## Hint N` heading, with code fences turned into indentation.
std::vector<std::string> parse_hints(std::string_view markdown);

/// The file up to the heading of the hint that follows these.
std::string first_hints(std::string_view markdown, int count);

}  // namespace cli
