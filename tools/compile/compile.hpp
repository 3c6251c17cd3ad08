/// @file
/// Turns any .cu file into a module that a worker can load.
#pragma once

#include <optional>
#include <string>

#include "exercise/manifest.hpp"
#include "process/sandbox/sandbox.hpp"
#include "report/report.hpp"
#include "support/temp_folder.hpp"

namespace harness {

enum class Warnings { ignored, errors, errors_but_unused };

struct CompileJob {
  std::string file;
  std::string gpu_architecture;  ///< Such as "sm_90"; empty for the simulator.
  Warnings warnings = Warnings::ignored;
  bool with_lambdas = false;
  /// Empty for the exercise's own, or a newer one if the file needs it.
  std::string sim_architecture = {};
  bool is_lean = true;               ///< Leaves out standard headers that few answers need.
  bool for_debugger = false;         ///< Builds the code for a GPU with `-G`.
  const Sandbox* sandbox = nullptr;  ///< For a file that is not trusted.
  int memory_mb = 0;                 ///< For each tool; 0 for the exercise's own limit.
};

struct Module {
  std::string library;
  std::string debug_ptx;  ///< Empty for a GPU.
  /// Why there is no module: `missing-file`, `compile-error`, `signature` or `unsupported`.
  std::optional<sim::Finding> problem;
};

/// Reuses the last module of this file if nothing has changed.
/// Throws if the toolchain, and not the file, is at fault.
Module compile_answer(const Manifest& manifest, const CompileJob& job,
                      const support::TempFolder& scratch);

}  // namespace harness
