/// @file
/// Files with `{key}` where a value goes. As for any format string, other braces are doubled.
#pragma once

#include <map>
#include <string>

#include "support/files.hpp"

namespace instructor {

using TemplateValues = std::map<std::string, std::string>;

/// @param file below tools/instructor in the checkout at `root`
/// @throws Error if it cannot be read
std::string fill_template(const support::fs::path& root, const std::string& file,
                          const TemplateValues& values);

}  // namespace instructor
