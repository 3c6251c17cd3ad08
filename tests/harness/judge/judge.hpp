/// @file
/// Decides one case.
#pragma once

#include <optional>
#include <string>

#include "harness/api/case.hpp"
#include "harness/api/finding.hpp"
#include "harness/judge/runner.hpp"

namespace harness {

struct CaseResult {
  Shape shape;
  bool was_run = false;
  Findings findings = {};
  std::string printed = {};  ///< By the student's code.

  bool passed() const { return was_run && findings.empty(); }
  /// The output is right, and only a budget is missed.
  bool only_missed_budget() const { return !findings.empty() && findings[0].kind == "budget"; }
};

/// Runs the unoptimised code under all checks, and then the optimised code, which is measured.
CaseResult judge_on_simulator(Case& test, Runner& debug, Runner& optimised);

CaseResult judge_on_gpu(Case& test, Runner& gpu);

}  // namespace harness
