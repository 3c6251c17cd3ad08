/// @file
/// A profile for the terminal.
#pragma once

#include "profile/profiled.hpp"
#include "support/files.hpp"

namespace cli {

/// @param root the workbook's, for the paths of lessons
std::string profile_text(const Profiled& profiled, const support::fs::path& root);

/// The medal and, unless it is gold, what bounds the longest launch. "" if there is no solution.
std::string medal_text(const Profiled& profiled, const support::fs::path& root);

}  // namespace cli
