#include "grader/verdict.hpp"

#include <algorithm>
#include <utility>

namespace harness {

Status Verdict::status() const {
  if (has_kind(findings(), "unsupported")) return Status::unsupported;
  if (build_problem) return Status::compile_error;
  if (!cases.empty() && std::ranges::all_of(cases, &CaseResult::passed) && !tool_complaint) {
    return Status::passed;
  }
  return is_untouched_starter ? Status::not_started : Status::failed;
}

bool Verdict::earns_points() const {
  return status() == Status::passed && !options.on_gpu && options.only_case.empty() &&
         options.architecture.empty();
}

const CaseResult* Verdict::failure() const {
  const auto gravity = [](const CaseResult& result) {
    return std::pair(result.is_wrong(), result.leaked());
  };
  const CaseResult* shown = nullptr;
  for (const CaseResult& result : cases) {
    if (has_kind(result.findings, "unsupported")) return &result;
    if (result.findings.empty()) continue;
    if (shown == nullptr || gravity(result) > gravity(*shown)) shown = &result;
  }
  return shown;
}

Findings Verdict::findings() const {
  Findings all;
  if (build_problem) all.push_back(*build_problem);
  if (const CaseResult* shown = failure()) all = shown->findings;
  for (sim::Finding& finding : all) {
    if (finding.where.file.empty()) finding.where = {options.file, 0};
  }
  return all;
}

}  // namespace harness
