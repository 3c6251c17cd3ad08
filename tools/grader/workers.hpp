/// @file
/// How the workers for a compiled answer are started, and what they are allowed.
#pragma once

#include "compile/answer.hpp"
#include "grader/judge/runner.hpp"
#include "grader/options.hpp"
#include "support/temp_folder.hpp"

namespace harness {

/// All but `debug` and `gpu` simulate optimised code. Only `optimised` also counts what it does.
enum class WorkerKind {
  debug,
  optimised,
  small_card,
  large_card,
  large_card_with_races,
  sampled,
  gpu
};

RunnerSetup worker_setup(WorkerKind kind, const Toolchain& toolchain, const compile::Module& module,
                         const Options& options, const support::TempFolder& scratch);

/// The same worker for an answer that is not trusted.
RunnerSetup confined(RunnerSetup setup, const process::Sandbox& sandbox);

}  // namespace harness
