/// @file
/// From a single-file CUDA program to an executable that runs on the simulator.
#pragma once

#include <string>
#include <vector>

#include "report/report.hpp"
#include "support/manifest.hpp"
#include "system/files.hpp"

namespace cli {

struct Compiled {
  fs::path program{};  ///< Empty if there are errors.
  std::vector<sim::Finding> errors{};
  std::vector<sim::Finding> warnings{};
};

/// Compiles and links in `folder`.
/// @param architecture "sm_75", "sm_80", or "" for the older unless the program needs the newer
/// @throws Error if the tools fail for no fault of the program
Compiled compile_program(const support::Toolchain& toolchain, const fs::path& source,
                         bool optimized, const fs::path& folder, const std::string& architecture);

}  // namespace cli
