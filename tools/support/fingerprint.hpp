/// @file
/// Recognises code that has not been changed.
#pragma once

#include <string>
#include <string_view>

namespace support {

/// A hash of the code alone: comments, white space, and how the file was saved do not count.
std::string fingerprint(std::string_view saved);

}  // namespace support
