#include "grader/workers.hpp"

#include <cstdlib>

#include "process/cores.hpp"
#include "support/temp_folder.hpp"

namespace harness {
namespace {

// The simulator has limits of its own, which name a line. These catch what it cannot see.
constexpr process::TimeLimits simulator_limits = {.processor_seconds = 120, .asleep_seconds = 8};
constexpr process::TimeLimits gpu_limits = {.processor_seconds = 15, .asleep_seconds = 15};

}  // namespace

RunnerSetup worker_setup(WorkerKind kind, const Toolchain& toolchain, const compile::Module& module,
                         const Options& options, const support::TempFolder& scratch) {
  const bool on_gpu = kind == WorkerKind::gpu;
  RunnerSetup setup;
  setup.command.words = options.under;
  setup.command.words.push_back(on_gpu ? toolchain.gpu_worker : toolchain.sim_worker);
  setup.command.words.push_back(module.library);
  setup.command.folder = scratch.path();
  if (options.under.empty()) setup.limits = on_gpu ? gpu_limits : simulator_limits;
  // A GPU's cases are far larger, and a tool needs memory of its own. Neither gives a mark.
  const std::uint64_t memory_mb = on_gpu || !options.under.empty()
                                      ? process::machine_memory_mb() / 2
                                      : options.confinement.memory_mb;
  setup.command.memory_limit = [=] { return memory_mb; };
  if (on_gpu) {
    setup.command.environment = {{"WORKBOOK_UNDER_TOOL", options.under.empty() ? "" : "1"}};
    return setup;
  }

  const bool debug = kind == WorkerKind::debug;
  setup.is_simulated = true;
  setup.command.environment = {{"WORKBOOK_SIM_SECONDS", "0"},
                               // The caller's own settings must not change a mark.
                               {"WORKBOOK_SIM_PTX", debug ? module.debug_ptx : ""},
                               {compile::unset_uses_variable, module.unset_uses},
                               {"WORKBOOK_SIM_PROGRESS", ""},
                               {"WORKBOOK_SIM_CHECKS", debug ? "" : "basic"},
                               {"WORKBOOK_SIM_COUNTS", ""},
                               {"WORKBOOK_SIM_TRACE", ""},
                               {"WORKBOOK_SIM_MEMORY_MB", ""}};
  // A sandbox passes on only what it is told to.
  if (const char* threads = std::getenv(process::threads_variable))
    setup.command.environment[process::threads_variable] = threads;
  return setup;
}

RunnerSetup confined(RunnerSetup setup, const process::Sandbox& sandbox) {
  setup.command = sandbox.for_worker(std::move(setup.command));
  // Or else an answer could hold a class up by using nearly all of its time in every case.
  setup.total_seconds = 600;
  return setup;
}

}  // namespace harness
