/// @file
/// Turns an answer to an exercise into a module that a worker can load.
#pragma once

#include <optional>
#include <string>

#include "compile/diagnostics.hpp"
#include "compile/nvcc.hpp"
#include "exercise/manifest.hpp"
#include "support/temp_folder.hpp"

namespace compile {

enum class Warnings { ignored, errors, errors_but_unused };

struct Job {
  std::string file;
  std::string gpu_architecture;  ///< Such as "sm_90"; empty for the simulator.
  Warnings warnings = Warnings::ignored;
  std::string sim_architecture = {};          ///< Empty for the exercise's own.
  bool for_debugger = false;                  ///< Builds the code for a GPU with `-G`.
  const process::Sandbox* sandbox = nullptr;  ///< For a file that is not trusted.
  int memory_mb = 0;                          ///< For each tool; 0 for the exercise's own limit.
};

struct Module {
  std::string library = {};
  std::string debug_ptx = {};      ///< Empty for a GPU.
  std::string resources = {};      ///< A file that holds `resources_in`; empty for a GPU.
  std::string unset_uses = {};     ///< See `Messages`.
  std::string given_headers = {};  ///< The folder of those that come with the exercise.
  bool has_lambdas = false;        ///< It needs the flags for `__device__` lambdas, which are slow.
  /// Why there is no module: `missing-file`, `compile-error`, `signature` or `unsupported`.
  std::optional<sim::Finding> problem = {};
};

/// A Make rule in the scratch folder, which lists the headers that were read.
constexpr const char* includes_name = "includes.d";

/// Reuses the last module of this file if nothing has changed.
/// Throws if the toolchain, and not the file, is at fault.
Module compile_answer(const harness::Manifest& manifest, Job job,
                      const support::TempFolder& scratch);

}  // namespace compile
