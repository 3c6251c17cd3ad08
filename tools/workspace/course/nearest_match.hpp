/// @file
/// Guessing what a mistyped name meant.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cli {

/// The candidate that is most like `typed`, or "" if none is like it at all.
std::string nearest_match(std::string_view typed, const std::vector<std::string>& candidates);

}  // namespace cli
