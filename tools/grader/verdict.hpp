/// @file
/// The outcome of grading one answer.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/explain/explainer.hpp"
#include "grader/judge/judge.hpp"
#include "grader/options.hpp"
#include "support/status.hpp"

namespace harness {

using support::Status;

struct Verdict {
  Options options;
  bool is_untouched_starter = false;
  std::optional<sim::Finding> build_problem;
  std::vector<CaseResult> cases;
  std::optional<std::string> tool_complaint;  ///< From the tool given with `--under`.
  Explanation explanation;                    ///< Of the first finding of `failure()`.
  std::vector<std::string> pictures;

  Status status() const;
  bool earns_points() const;

  /// The case to show: one that is unsupported, or else the smallest that is wrong, or else the
  /// smallest that leaks, or else the smallest that misses a budget. Null if there is none.
  const CaseResult* failure() const;

  /// The build's problem or the findings of `failure()`. Each names at least a file.
  Findings findings() const;
};

}  // namespace harness
