#include "harness/grader/grade.hpp"

#include "harness/answer/compile.hpp"
#include "harness/answer/fingerprint.hpp"
#include "harness/grader/gpu.hpp"
#include "harness/grader/suite.hpp"
#include "harness/support/text.hpp"

namespace harness {
namespace {

// The simulator has limits of its own, which name a line. These catch what it cannot see.
constexpr TimeLimits simulator_limits = {.processor_seconds = 120, .asleep_seconds = 8};
constexpr TimeLimits gpu_limits = {.processor_seconds = 15, .asleep_seconds = 15};
constexpr const char* instructions_without_progress = "40000000";

RunnerSetup worker_setup(const std::string& worker, const Module& module, const Options& options,
                         const Scratch& scratch) {
  RunnerSetup setup;
  setup.command.words = options.under;
  setup.command.words.push_back(worker);
  setup.command.words.push_back(module.library);
  setup.command.folder = scratch.folder();
  if (options.under.empty()) setup.limits = options.on_gpu ? gpu_limits : simulator_limits;
  return setup;
}

/// Every variable is set, so that the caller's environment cannot change a mark.
RunnerSetup on_simulator(RunnerSetup setup, const std::string& ptx, const std::string& report) {
  setup.report_file = report;
  setup.command.environment = {{"WORKBOOK_SIM_REPORT", report},
                               {"WORKBOOK_SIM_PTX", ptx},
                               {"WORKBOOK_SIM_CHECKS", ptx.empty() ? "basic" : "all"},
                               {"WORKBOOK_SIM_SECONDS", "0"},
                               {"WORKBOOK_SIM_INSTRUCTIONS", instructions_without_progress},
                               {"WORKBOOK_SIM_MEMORY_MB", "4096"}};
  return setup;
}

void run_on_gpu(const RunnerSetup& setup, Verdict& verdict) {
  Runner gpu(setup);
  verdict.cases = run_suite(verdict.options, [&](Case& test) { return judge_on_gpu(test, gpu); });
  if (verdict.options.under.empty()) return;
  // A tool gives its own verdict as its exit status, having printed its reports along the way.
  if (const std::optional<std::string> last_words = gpu.finish()) {
    std::string printed;
    for (const CaseResult& result : verdict.cases) printed += result.printed;
    verdict.tool_complaint = printed + *last_words;
  }
}

void run_on_simulator(const RunnerSetup& setup, const Module& module, const Scratch& scratch,
                      Verdict& verdict) {
  Runner debug(on_simulator(setup, module.debug_ptx, scratch.path("debug.report")));
  Runner optimised(on_simulator(setup, "", scratch.path("optimised.report")));
  verdict.cases = run_suite(verdict.options,
                            [&](Case& test) { return judge_on_simulator(test, debug, optimised); });
}

}  // namespace

Verdict grade(const Manifest& manifest, const Options& options) {
  const Toolchain& tools = manifest.toolchain;
  const Scratch scratch;
  const CompileJob job = {options.file, options.on_gpu ? gpu_architecture(tools) : "",
                          options.warnings};
  const Module module = compile_answer(manifest, job, scratch);

  Verdict verdict;
  verdict.options = options;
  verdict.build_problem = module.problem;
  if (module.problem) return verdict;
  verdict.is_untouched_starter =
      fingerprint(read_file(options.file)) == manifest.exercise.starter_fingerprint;
  if (options.on_gpu) {
    run_on_gpu(worker_setup(tools.gpu_worker, module, options, scratch), verdict);
  } else {
    run_on_simulator(worker_setup(tools.sim_worker, module, options, scratch), module, scratch,
                     verdict);
  }
  return verdict;
}

}  // namespace harness
