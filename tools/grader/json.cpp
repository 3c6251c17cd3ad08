#include "grader/json.hpp"

#include <nlohmann/json.hpp>

#include "grader/verdict_text.hpp"
#include "support/json_text.hpp"

namespace harness {

using nlohmann::json;

namespace {

const char* outcome_name(const CaseResult& result) {
  if (!result.was_run) return "not-run";
  if (result.passed()) return "passed";
  if (result.is_wrong()) return "wrong";
  if (result.is_computed_elsewhere) return "not-computed";
  return has_kind(result.findings, "budget") ? "over-budget" : "leaked";
}

json case_json(const CaseResult& result) {
  std::string message = result.was_run ? "" : "not run";
  if (!result.findings.empty()) {
    message = result.findings[0].title + ": " + result.findings[0].message;
  }
  json out = {{"name", result.shape.name},
              {"passed", result.passed()},
              {"outcome", outcome_name(result)},
              {"message", message}};
  if (result.shape.round != Round::ordinary) out["later"] = true;
  if (result.shape.is_extra) out["extra"] = true;
  return out;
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

std::string verdict_json(const Verdict& verdict, const Manifest& manifest,
                         const std::string& text) {
  json result = {{"name", manifest.exercise.name},
                 {"status", verdict.status()},
                 {"points", verdict.earns_points() ? manifest.exercise.points : 0},
                 {"max_points", manifest.exercise.points},
                 {"backend", verdict.options.on_gpu ? "gpu" : "sim"},
                 {"seed", verdict.options.seed},
                 {"file", verdict.options.file},
                 {"cases", json::array()},
                 {"findings", json::array()},
                 {"text", text},
                 {"feedback", feedback_text(verdict, manifest)}};
  if (const CaseResult* failure = verdict.failure()) result["failed_case"] = failure->shape.name;
  for (const CaseResult& each : verdict.cases) result["cases"].push_back(case_json(each));
  for (const sim::Finding& finding : verdict.findings()) {
    result["findings"].push_back(finding_json(finding, verdict.failure()));
  }
  const Explanation& explanation = verdict.explanation;
  if (explanation.pattern) {
    result["findings"][0]["pattern"] = {{"name", explanation.pattern->name},
                                        {"text", explanation.pattern->text}};
  }
  if (!explanation.map.empty()) result["findings"][0]["map"] = explanation.map;
  if (!verdict.pictures.empty()) result["pictures"] = verdict.pictures;
  return support::json_text(
      {{"format", support::output_format}, {"exercises", json::array({result})}});
}

}  // namespace harness
