/// @file
/// The estimated times of a student's earlier versions of an answer.
#pragma once

#include "profile/profiled.hpp"
#include "support/files.hpp"

namespace cli {

/// Adds this version to the file, and returns the last few others. A file that is damaged or of a
/// newer format is left as it is, with a warning.
std::vector<Attempt> add_attempt(const support::fs::path& file, const std::string& digest,
                                 double microseconds);

}  // namespace cli
