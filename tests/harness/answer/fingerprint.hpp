/// @file
/// Recognises an untouched starter.
#pragma once

#include <string>
#include <string_view>

namespace harness {

/// A hash of the code alone: comments, white space, line ends and a byte order mark do not count.
std::string fingerprint(std::string_view saved);

}  // namespace harness
