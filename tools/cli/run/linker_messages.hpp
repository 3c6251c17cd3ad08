/// @file
/// Making findings of what the linker prints.
#pragma once

#include <string_view>
#include <vector>

#include "report/report.hpp"
#include "system/files.hpp"

namespace cli {

/// One finding for each undefined symbol. NVIDIA's are `unsupported`, and are left out while the
/// program lacks a symbol of its own.
std::vector<sim::Finding> read_linker_messages(std::string_view output, const fs::path& source);

}  // namespace cli
