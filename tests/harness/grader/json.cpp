#include "harness/grader/json.hpp"

#include <nlohmann/json.hpp>
#include <stdexcept>

#include "harness/support/text.hpp"

namespace harness {

using nlohmann::json;

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Toolchain, nvcc, host_compiler, nm, nvcc_flags, sim_object_flags,
                                   sim_ptx_flags, gpu_object_flags, sim_library, gpu_library,
                                   sim_worker, gpu_worker)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Exercise, name, points, starter, starter_fingerprint, solution,
                                   task, lesson)

namespace {

json case_json(const CaseResult& result) {
  std::string message = result.was_run ? "" : "not run";
  if (!result.findings.empty()) {
    message = result.findings[0].title + ": " + result.findings[0].message;
  }
  return {{"name", result.shape.name}, {"passed", result.passed()}, {"message", message}};
}

json finding_json(const sim::Finding& finding, const CaseResult* failure) {
  json out = {{"kind", finding.kind},       {"file", finding.where.file},
              {"line", finding.where.line}, {"message", finding.message},
              {"title", finding.title},     {"cause", finding.cause}};
  if (finding.other) out["other"] = {{"file", finding.other->file}, {"line", finding.other->line}};
  if (failure != nullptr) out["case"] = failure->shape.name;
  return out;
}

}  // namespace

Manifest read_manifest(const std::string& path, const std::string& exercise) {
  const json in = json::parse(read_file(path), nullptr, false);
  if (in.is_object() && in.contains("exercises")) {
    for (const json& entry : in.at("exercises")) {
      if (entry.at("name") != exercise) continue;
      return {in.at("root"), in.at("werror"), in.at("toolchain"), entry};
    }
  }
  throw std::runtime_error(path + " does not list " + exercise + ": run cmake again");
}

std::string verdict_json(const Verdict& verdict, const Manifest& manifest,
                         const std::string& text) {
  json result = {{"name", manifest.exercise.name},
                 {"status", status_name(verdict.status())},
                 {"points", verdict.earns_points() ? manifest.exercise.points : 0},
                 {"max_points", manifest.exercise.points},
                 {"backend", verdict.options.on_gpu ? "gpu" : "sim"},
                 {"seed", verdict.options.seed},
                 {"file", verdict.options.file},
                 {"cases", json::array()},
                 {"findings", json::array()},
                 {"text", text}};
  for (const CaseResult& each : verdict.cases) result["cases"].push_back(case_json(each));
  for (const sim::Finding& finding : verdict.findings()) {
    result["findings"].push_back(finding_json(finding, verdict.failure()));
  }
  const json out = {{"format", 1}, {"exercises", json::array({result})}};
  // What a student's code prints need not be UTF-8.
  return out.dump(2, ' ', false, json::error_handler_t::replace) + '\n';
}

}  // namespace harness
