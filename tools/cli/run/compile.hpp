/// @file
/// From a single-file CUDA program to an executable that runs on the simulator.
#pragma once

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

/// Compiles and links in `folder`. @throws Error if the tools fail for no fault of the program
Compiled compile_program(const support::Toolchain& toolchain, const fs::path& source,
                         bool optimized, const fs::path& folder);

}  // namespace cli
