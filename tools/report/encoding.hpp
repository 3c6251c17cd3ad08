/// @file
/// Source files as editors save them: with any line ends, a byte order mark, in UTF-16, or with
/// comments in a local code page.
#pragma once

#include <string>
#include <string_view>

namespace sim {

/// The same code as nvcc can read it, line for line. Text in a code page keeps its bytes.
std::string compilable_source(std::string_view bytes);

/// The same, for showing: what is not UTF-8 becomes U+FFFD.
std::string source_as_utf8(std::string_view bytes);

}  // namespace sim
