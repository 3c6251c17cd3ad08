#include "bench/counting.hpp"

#include "grader/suite.hpp"
#include "grader/workers.hpp"

namespace harness {

// Cases come smallest first.
std::string largest_measured_case(Options options) {
  options.on_gpu = false;
  options.only_case.clear();
  std::string name;
  run_suite(options, [&](Case& test) {
    if (test.shape.is_measured) name = test.shape.name;
    return CaseResult{test.shape, true};
  });
  return name;
}

void count_entrant(const Manifest& manifest, Options options, Entrant& entrant) {
  options.on_gpu = false;
  const auto runner = [&](WorkerKind kind) {
    return Runner(worker_setup(kind, manifest.toolchain, entrant.module, options, entrant.scratch));
  };
  Runner debug = runner(WorkerKind::debug);
  Runner optimised = runner(WorkerKind::optimised);
  // Budgets see the counts of right answers only.
  const Budget keep_counts = [&](const Measurement& measurement) {
    sim::Counters& counts = entrant.contender.counts.emplace();
    for (const sim::Launch& launch : measurement.launches) counts += launch.totals;
    return std::nullopt;
  };
  const CaseResult result = run_suite(options, [&](Case& test) {
                              test.require(keep_counts);
                              return judge_on_simulator(test, debug, optimised);
                            }).front();
  if (entrant.contender.counts && (result.passed() || result.only_missed_budget())) return;
  entrant.contender.counts.reset();
  entrant.reject(result.findings.at(0));
}

BenchRecord count_on_simulator(const Manifest& manifest, Options options) {
  BenchRecord record;
  record.counted_case = options.only_case = largest_measured_case(options);
  for (Entrant& entrant : compile_entrants(manifest, options.file, "")) {
    if (entrant.is_in()) count_entrant(manifest, options, entrant);
    record.contenders.push_back(entrant.contender);
  }
  return record;
}

}  // namespace harness
