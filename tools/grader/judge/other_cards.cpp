#include "grader/judge/other_cards.hpp"

#include <algorithm>
#include <array>

namespace harness {
namespace {

CaseResult judge_once(Case& test, Runner& runner) {
  Layout layout = prepare(test);
  layout.request.needs_steps = false;
  Run run = runner.call(layout.request);
  std::erase_if(run.report.findings, is_leak);  // The usual card has shown what is kept.
  return {test.shape, true, wrong_results(test.description(), layout, run),
          run.output.out + run.output.err};
}

}  // namespace

CaseResult judge_large(Case& test, Runner& large_card) {
  CaseResult result = judge_once(test, large_card);
  for (sim::Finding& finding : result.findings) {
    if (finding.kind != "wrong-value" && finding.kind != "unwritten-output") continue;
    finding.cause =
        "The smaller cases pass. Look for what a large size outgrows: a grid or an array of fixed "
        "size, a narrow counter, a float that counts, or a fixed number of levels.";
  }
  return result;
}

CaseResult judge_sampled(Case& test, Runner& sampled) {
  constexpr double host_seconds = 2;
  Layout layout = prepare(test);
  layout.request.is_sampled = true;
  layout.request.needs_steps = false;
  layout.request.host_seconds = host_seconds;
  const Run run = sampled.call(layout.request);
  sampled.dismiss();
  // Any other way to end may come from the sampling itself, or from this machine's size.
  constexpr std::array certain_kinds{"bad-launch", "bad-copy", "out-of-bounds", "misaligned",
                                     "unwritten-output"};
  const Findings& findings = run.report.findings;
  const auto certain = std::ranges::find_first_of(findings, certain_kinds, {}, &sim::Finding::kind);
  if (certain == findings.end()) return {test.shape, true};
  return {test.shape, true, {*certain}, run.output.out + run.output.err};
}

CaseResult judge_on_small_card(Case& test, Runner& small_card) {
  CaseResult result = judge_once(test, small_card);
  result.shape.label += ", on a small card";
  return result;
}

}  // namespace harness
