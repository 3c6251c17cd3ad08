#include "grader/export_case.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "grader/gpu.hpp"
#include "grader/grade.hpp"
#include "grader/suite.hpp"
#include "grader/verdict_text.hpp"
#include "support/files.hpp"
#include "support/json_text.hpp"

namespace harness {
namespace {

/// "" if the simulator finds nothing wrong.
std::string smallest_failure(const Manifest& manifest, Options options) {
  options.on_gpu = false;
  options.stop_at_failure = true;
  const Verdict verdict = grade(manifest, options);
  return verdict.failure() != nullptr ? verdict.failure()->shape.name : "";
}

struct Chosen {
  Shape shape;
  Request request;
};

/// The case that the options name, or else the largest, or else the largest that is measured.
Chosen choose_case(const Options& options, bool wants_largest) {
  Chosen chosen;
  run_suite(options, [&](Case& test) {
    if (wants_largest || test.shape.is_measured || !options.only_case.empty()) {
      chosen = {test.shape, prepare(test).request};
    }
    return CaseResult{test.shape, true};
  });
  return chosen;
}

}  // namespace

int export_case(const Manifest& manifest, Options options) {
  const Toolchain& tools = manifest.toolchain;
  const bool is_for_profiler = options.export_for == "profiler";
  const support::TempFolder scratch;
  const compile::Module module =
      compile::compile_answer(manifest,
                              {.file = options.file,
                               .gpu_architecture = options.on_gpu ? gpu_architecture(manifest) : "",
                               .for_debugger = !is_for_profiler},
                              scratch);
  if (module.problem) {
    const Verdict verdict = open_verdict(manifest, options, module);
    fmt::print(stderr, "{}", verdict_text(verdict, manifest));
    return exit_status(verdict.status());
  }
  if (options.only_case.empty() && !is_for_profiler) {
    options.only_case = smallest_failure(manifest, options);
  }
  const Chosen chosen = choose_case(options, is_for_profiler);

  // They stay, so that the command can be run again by hand.
  const std::filesystem::path folder = manifest.outputs("debug");
  const std::string library = folder / (options.export_for + ".so");
  const std::string inputs = folder / (options.export_for + ".case");
  std::filesystem::create_directories(folder);
  support::replace_file(library, support::read_needed_file(module.library));
  std::string encoded;
  encode_request(chosen.request, [&](std::string_view piece) { encoded += piece; });
  support::replace_file(inputs, encoded);
  const std::string worker = options.on_gpu ? tools.gpu_worker : tools.sim_worker;
  fmt::print("{}", support::json_text({{"format", support::output_format},
                                       {"case", chosen.shape.name},
                                       {"label", chosen.shape.label},
                                       {"command", {worker, library, inputs}}}));
  return 0;
}

}  // namespace harness
