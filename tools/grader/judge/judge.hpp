/// @file
/// Decides one case.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "grader/judge/layout.hpp"
#include "grader/judge/runner.hpp"
#include "harness/api/case.hpp"
#include "harness/api/finding.hpp"

namespace harness {

struct CaseResult {
  Shape shape;
  bool was_run = false;
  Findings findings = {};
  std::string printed = {};            ///< By the student's code.
  bool is_computed_elsewhere = false;  ///< Its `budget` finding is that no kernel did the work.
  bool has_right_output = false;
  bool depends_on_card = false;  ///< Its blocks must be able to run at once.

  bool passed() const { return was_run && findings.empty(); }
  /// The output is right, and only a budget is missed.
  bool only_missed_budget() const { return !findings.empty() && findings[0].kind == "budget"; }
  /// The output is right, and memory was not freed. A budget may be missed as well.
  bool leaked() const {
    return !findings.empty() && findings[0].kind == "leak" && has_right_output;
  }
  bool is_wrong() const { return !findings.empty() && !only_missed_budget() && !leaked(); }
};

/// The run that decided a case.
struct Hearing {
  const Case& test;
  const Layout& layout;
  const Run& run;
  Runner& runner;
  /// The cause is known to lie elsewhere than in its cells, such as in the order of threads.
  bool is_explained = false;
};

/// Sees each case as it is decided, while its data is still there.
using Listener = std::function<void(const Hearing&, CaseResult&)>;

/// Runs the unoptimised code under all checks, and the optimised code, which is measured.
CaseResult judge_on_simulator(Case& test, Runner& debug, Runner& optimised,
                              const Listener& listener = {});

CaseResult judge_on_gpu(Case& test, Runner& gpu, const Listener& listener = {});

/// What a run reported or, if that is nothing, how its buffers and its text differ from the case's.
Findings wrong_results(const Call& call, const Layout& layout, const Run& run);

/// The buffers of a case, and the effort that the simulator allows it.
Layout prepare(Case& test);

}  // namespace harness
