/// @file
/// Turns any .cu file into a module that a worker can load.
#pragma once

#include <optional>
#include <string>

#include "harness/grader/manifest.hpp"
#include "report/report.hpp"
#include "support/temp_folder.hpp"

namespace harness {

enum class Warnings { ignored, errors, errors_but_unused };

struct CompileJob {
  std::string file;
  std::string gpu_architecture;  ///< Such as "sm_90"; empty for the simulator.
  Warnings warnings = Warnings::ignored;
  bool with_lambdas = false;
};

struct Module {
  std::string library;
  std::string debug_ptx;  ///< Empty for a GPU.
  /// Why there is no module: `missing-file`, `compile-error`, `signature` or `unsupported`.
  std::optional<sim::Finding> problem;
};

/// Throws if the toolchain, and not the file, is at fault.
Module compile_answer(const Manifest& manifest, CompileJob job, const support::TempFolder& scratch);

}  // namespace harness
