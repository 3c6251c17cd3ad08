/// @file
/// Runs an exercise's doctest cases.
#pragma once

#include <functional>
#include <vector>

#include "grader/judge/judge.hpp"
#include "grader/options.hpp"

namespace harness {

using Judge = std::function<CaseResult(Case&)>;

/// Hands each ordinary case that the options select to `judge`. Throws if the exercise itself is
/// faulty.
/// @param wants_more overrules `Options::stop_at_failure` for as long as it is true
std::vector<CaseResult> run_suite(const Options& options, const Judge& judge,
                                  const std::function<bool()>& wants_more = {});

/// The same, and then the cases of the later rounds, for as long as all pass.
std::vector<CaseResult> run_all_rounds(const Options& options, const Judge& judge,
                                       const std::function<bool()>& wants_more);

}  // namespace harness
