#include "grader/judge/judge.hpp"

#include <algorithm>

#include "grader/judge/compare.hpp"
#include "grader/judge/earlier_calls.hpp"
#include "grader/judge/hosts_part.hpp"
#include "grader/judge/layout.hpp"
#include "grader/judge/provenance.hpp"

namespace harness {
namespace {

constexpr std::size_t side_by_side_bytes = 32 << 10;

std::uint64_t bytes_in(const Request& request) {
  std::uint64_t bytes = 0;
  for (const Allocation& allocation : request.allocations) bytes += allocation.bytes;
  return bytes;
}

/// Far more than an honest answer needs, even one that does all the work in a single thread, or
/// gives every short row or column a block of 1,024 threads with a tree of its own.
void allow_effort(Request& request, const Shape& shape) {
  const std::uint64_t bytes = bytes_in(request);
  const std::uint64_t lines =
      std::min<std::uint64_t>(std::max(shape.rows, shape.cols), longest_side);
  request.instructions = 200'000'000 + 100 * bytes + 32'000 * lines;
  // An endless loop seldom spares the smallest cases, where no block has much to do.
  request.stalled_instructions = bytes <= 1024 ? 20'000'000 : 0;
  request.host_seconds = 1.5 + 1e-6 * bytes + 1e-4 * lines + 1e-3 * request.allocations.size();
}

Measurement measure(const Case& test, const Layout& layout, const Run& run) {
  Measurement measurement;
  measurement.launches = run.report.launches;
  measurement.steps = run.report.steps;
  measurement.buffers = run.report.buffers;
  measurement.elements = test.shape.count();
  const std::vector<Buffer>& buffers = test.description().buffers;
  for (std::size_t index = 0; index < buffers.size(); ++index) {
    const Buffer& buffer = buffers[index];
    if (buffer.is_elapsed_time) {
      const std::string cell = gather_cells(buffer, layout.placements[index], run.contents);
      measurement.elapsed_outputs[buffer.name] = static_cast<float>(buffer.value(cell, 0));
      continue;
    }
    if (buffer.is_input) measurement.input_bytes += buffer.bytes();
    if (!buffer.is_output) continue;
    measurement.output_bytes += buffer.bytes();
    measurement.output_cells += buffer.cells();
  }
  return measurement;
}

Findings missed_budgets(const Case& test, const Layout& layout, const Run& run,
                        bool host_takes_part) {
  const Call& call = test.description();
  Findings findings;
  if (!test.shape.is_measured) return findings;
  Measurement measurement = measure(test, layout, run);
  measurement.host_takes_part = host_takes_part;
  for (const Budget& budget : call.budgets) {
    if (auto finding = budget(measurement)) findings.push_back(*finding);
  }
  return findings;
}

void blame_order(sim::Finding& finding) {
  finding.title = "the result depends on the order of threads";
  finding.cause =
      "It is right when threads happen to run in ascending order, and wrong in another. A GPU "
      "promises no order, not even of the atomics within a warp, so a position or a winner must "
      "not come from which thread gets there first.";
}

/// A leak says nothing of the output, so it is set aside until that has been judged.
Run without_leaks(Run run, Findings& leaks) {
  Findings& findings = run.report.findings;
  if (!run.contents.empty() && std::ranges::all_of(findings, is_leak)) {
    if (leaks.empty()) leaks = findings;
    findings.clear();
  }
  return run;
}

Findings joined(Findings first, const Findings& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

CaseResult result_of(const Hearing& hearing, Findings findings, const Listener& listener,
                     bool has_right_output = false) {
  const process::Output& output = hearing.run.output;
  CaseResult result{hearing.test.shape, true, std::move(findings), output.out + output.err};
  result.has_right_output = has_right_output;
  result.depends_on_card =
      std::ranges::any_of(hearing.run.report.launches, &sim::Launch::blocks_must_coexist);
  if (listener) listener(hearing, result);
  return result;
}

}  // namespace

Findings wrong_results(const Call& call, const Layout& layout, const Run& run) {
  if (!run.report.findings.empty()) return run.report.findings;
  Findings findings = compare_buffers(call, layout, run.contents);
  if (call.printed_lines) {
    if (auto finding = compare_printed(*call.printed_lines, run.output.out)) {
      findings.push_back(*finding);
    }
  }
  return findings;
}

Layout prepare(Case& test) {
  Layout layout = lay_out(test.description(), test.random);
  layout.request.owners.push_back(test.shared_description());
  allow_effort(layout.request, test.shape);
  // Budgets may look at them, and they tell whether a pinned output was waited for.
  layout.request.needs_steps =
      test.shape.is_measured || std::ranges::any_of(test.description().buffers, &Buffer::is_pinned);
  return layout;
}

CaseResult judge_on_simulator(Case& test, Runner& debug, Runner& optimised,
                              const Listener& listener) {
  const Call& call = test.description();
  const Layout layout = prepare(test);

  Findings leaks;
  optimised.reorder(true);
  if (!test.shape.is_optimised_only) {
    // A second core can run the optimised code meanwhile. Small cases would not repay a new worker.
    if (bytes_in(layout.request) > side_by_side_bytes) optimised.begin(layout.request);
    const Run checked = without_leaks(debug.run(layout.request), leaks);
    Findings wrong = wrong_results(call, layout, checked);
    if (!wrong.empty()) {
      optimised.abandon();
      const bool is_explained = blame_earlier_call(test, layout, checked, debug, wrong[0]);
      return result_of({test, layout, checked, debug, is_explained}, joined(wrong, leaks),
                       listener);
    }
  }

  Run measured = without_leaks(optimised.run(layout.request), leaks);
  Findings wrong = wrong_results(call, layout, measured);
  bool is_explained =
      !wrong.empty() && blame_earlier_call(test, layout, measured, optimised, wrong[0]);
  if (!wrong.empty() && !is_explained) {
    optimised.reorder(false);
    Run in_order = without_leaks(optimised.run(layout.request), leaks);
    const bool order_matters = wrong_results(call, layout, in_order).empty();
    // Waiting for an earlier block works on every GPU, so it must not cost a mark here.
    if (order_matters && has_kind(wrong, "timeout")) {
      measured = std::move(in_order);
      wrong.clear();
    } else {
      is_explained = order_matters;
      if (order_matters) blame_order(wrong[0]);
      optimised.reorder(true);
    }
  }
  const Hearing hearing{test, layout, measured, optimised, is_explained};
  if (!wrong.empty()) return result_of(hearing, joined(wrong, leaks), listener);
  std::optional<sim::Finding> elsewhere =
      check_provenance(call, layout, measured.report, test.shape.is_measured);
  HostsPart hosts_part;
  if (!elsewhere && test.shape.is_measured) {
    hosts_part = find_hosts_part(call, layout, measured.report, optimised, test.random);
    elsewhere = hosts_part.finding;
  }
  if (elsewhere) {
    CaseResult result = result_of(hearing, joined({*elsewhere}, leaks), listener);
    result.is_computed_elsewhere = result.only_missed_budget();
    return result;
  }
  const Findings missed = missed_budgets(test, layout, measured, hosts_part.is_any);
  const bool is_right = missed.empty() || missed[0].kind == "budget";
  return result_of(hearing, is_right ? joined(leaks, missed) : joined(missed, leaks), listener,
                   is_right);
}

CaseResult judge_on_gpu(Case& test, Runner& gpu, const Listener& listener) {
  const Layout layout = lay_out(test.description(), test.random);
  const Run run = gpu.run(layout.request);
  return result_of({test, layout, run, gpu}, wrong_results(test.description(), layout, run),
                   listener);
}

}  // namespace harness
