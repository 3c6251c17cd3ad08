#include "bench/run_bench.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "bench/counting.hpp"
#include "bench/timing.hpp"
#include "bench/timing_program.hpp"
#include "grader/gpu.hpp"
#include "support/json_text.hpp"

namespace harness {
namespace {

using nlohmann::json;

const char* role_name(Role role) {
  switch (role) {
    case Role::answer: return "answer";
    case Role::solution: return "solution";
    case Role::library: return "library";
    case Role::copy: break;
  }
  return "copy";
}

json contender_json(const Contender& contender) {
  json out = {{"role", role_name(contender.role)},
              {"name", contender.name},
              {"status", contender.status},
              {"message", contender.message}};
  if (!contender.counts) return out;
  for (const sim::CounterField& field : sim::counter_fields()) {
    out["counts"][std::string(field.name)] = (*contender.counts).*field.member;
  }
  return out;
}

json timed_size_json(const TimedSize& size) {
  json out = {{"size", size.label}, {"timings", json::array()}};
  if (!size.shrunk_from.empty()) out["shrunk_from"] = size.shrunk_from;
  for (const Samples& samples : size.samples) {
    out["timings"].push_back({{"role", role_name(samples.role)},
                              {samples.unit, static_cast<std::uint64_t>(samples.work)},
                              {"seconds", samples.seconds}});
  }
  return out;
}

}  // namespace

std::string bench_json(const Exercise& exercise, const BenchRecord& record,
                       const std::string& not_timed) {
  json result = {{"name", exercise.name}, {"contenders", json::array()}, {"sizes", json::array()}};
  for (const Contender& each : record.contenders) {
    result["contenders"].push_back(contender_json(each));
  }
  for (const TimedSize& size : record.sizes) result["sizes"].push_back(timed_size_json(size));
  json gpu;
  if (record.card) {
    result["job"] = record.job;
    gpu = {{"name", record.card->name},
           {"memory_bytes", static_cast<std::uint64_t>(record.card->memory_bytes)},
           {"architecture", record.card->architecture},
           {"timer", record.card->timer}};
  } else {
    result["not_timed"] = not_timed;
    result["counted_case"] = record.counted_case;
  }
  return support::json_text(
      {{"format", support::output_format}, {"gpu", gpu}, {"exercises", json::array({result})}});
}

int run_bench(const Manifest& manifest, const Options& options) {
  std::string architecture;
  std::string not_timed = "no-benchmark";
  try {
    architecture = gpu_architecture(manifest);
  } catch (const NoHopper&) {
    not_timed = "no-hopper";
  } catch (const NoGpu&) {
    not_timed = "no-gpu";
  }
  const bool can_time =
      !architecture.empty() && std::filesystem::exists(benchmark_file(manifest.exercise));
  const BenchRecord record = can_time ? time_contenders(manifest, {options.file, architecture})
                                      : count_on_simulator(manifest, options);
  fmt::print("{}", bench_json(manifest.exercise, record, not_timed));

  // The first is the file that was asked for.
  return exit_status(record.contenders.front().status);
}

}  // namespace harness
