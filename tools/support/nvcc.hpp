/// @file
/// How a user's file is handed to nvcc. The flags themselves come from the manifest.
#pragma once

#include <string>
#include <vector>

#include "support/manifest.hpp"

namespace support {

/// An `#include` line for any path. nvcc hands file names to a shell, which would expand a `$` and
/// choke on a quote, and it picks the language by the extension. So it is given a file of ours that
/// includes the user's.
std::string include_line(const fs::path& file);

/// @param flags added to those for every call
std::vector<std::string> nvcc_arguments(const Toolchain& toolchain,
                                        const std::vector<std::string>& flags,
                                        const fs::path& input, const fs::path& output);

}  // namespace support
