#include "grader/trace/run_trace.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "grader/explain/explainer.hpp"
#include "grader/grade.hpp"
#include "grader/suite.hpp"
#include "grader/trace/case_choice.hpp"
#include "grader/trace/page.hpp"
#include "grader/trace/page_data.hpp"
#include "grader/workers.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace harness {
namespace {

/// A slip such as `--out answer.cu` must not cost a student their work.
void prepare_page_file(const Options& options) {
  namespace fs = std::filesystem;
  const std::string shown = support::shown_path(options.trace_page);
  std::error_code ignored;  // A path that cannot be used fails when it is written, with the reason.
  const fs::path target = fs::weakly_canonical(options.trace_page, ignored);
  const fs::path extension = (target.empty() ? fs::path(options.trace_page) : target).extension();
  if ((extension != ".html" && extension != ".htm") || fs::is_directory(target, ignored) ||
      fs::equivalent(target, options.file, ignored)) {
    throw support::Error(fmt::format(
        "will not write the page to {}. Name a file of its own that ends in .html.", shown));
  }
  fs::create_directories(target.parent_path(), ignored);
}

class Tracer {
 public:
  Tracer(RunnerSetup debug, RunnerSetup optimised, Verdict& verdict)
      : debug_(std::move(debug)), optimised_(std::move(optimised)), verdict_(verdict) {}

  /// Judges cases up to the first that goes wrong, and then traces the one that says most.
  TracedCase run() {
    judge();
    const CaseResult* failure = verdict_.failure();
    // A budget is missed on a large case, but the pattern behind it shows in a small one.
    if (failure != nullptr && !failure->only_missed_budget() && outlines_.back().is_drawable()) {
      return trace(failure->shape.name, failure->findings);
    }
    if (!verdict_.options.only_case.empty()) {
      return trace(verdict_.options.only_case, verdict_.findings());
    }
    std::optional<TracedCase> smallest;
    for (const std::string& name : telling_cases(outlines_)) {
      TracedCase traced = trace(name, {});
      if (has_several_blocks(traced)) return traced;
      if (!smallest) smallest = std::move(traced);
    }
    return *smallest;
  }

 private:
  /// If not, the answer's tiles are larger than the case.
  static bool has_several_blocks(const TracedCase& traced) {
    return std::ranges::any_of(traced.run.report.launches, [](const sim::Launch& launch) {
      return std::ranges::max(launch.grid) > 1;
    });
  }

  void judge() {
    Runner debug(debug_);
    Runner optimised(optimised_);
    Options options = verdict_.options;
    options.stop_at_failure = true;
    Explainer explainer;
    verdict_.cases = run_suite(options, [&](Case& test) {
      outlines_.push_back(outline_of(test));
      return judge_on_simulator(
          test, debug, optimised,
          [&](const Hearing& hearing, CaseResult& result) { explainer.hear(hearing, result); });
    });
    verdict_.explanation = explainer.explanation();
  }

  TracedCase trace(const std::string& name, const Findings& findings) const {
    Options options = verdict_.options;
    options.only_case = name;
    std::optional<TracedCase> traced;
    run_suite(options, [&](Case& test) {
      traced = trace_case(test, debug_, optimised_, findings);
      return CaseResult{test.shape, true};
    });
    return *traced;
  }

  RunnerSetup debug_;
  RunnerSetup optimised_;
  Verdict& verdict_;
  std::vector<CaseOutline> outlines_;
};

std::string trace_summary(const Manifest& manifest, const Verdict& verdict,
                          const TracedCase* traced) {
  const std::string file = support::shown_path(verdict.options.file);
  std::string text = manifest.exercise.name + ": ";
  if (traced == nullptr) {
    text += fmt::format("{} cannot be run, so the page shows only why.\n", file);
  } else {
    text += fmt::format("drew case {} of {}, {}.\n", traced->shape.name, file,
                        traced->is_optimised ? "optimised" : "built with -G");
  }
  const Findings findings = verdict.findings();
  if (findings.empty()) return text;
  const sim::Finding& first = findings.front();
  const CaseResult* failure = verdict.failure();
  const bool is_elsewhere = failure != nullptr && failure->shape.name != traced->shape.name;
  return text + fmt::format("{}{}: {}{}\n", support::shown_path(first.where.file),
                            first.where.line > 0 ? fmt::format(":{}", first.where.line) : "",
                            first.title, is_elsewhere ? ", in case " + failure->shape.name : "");
}

}  // namespace

int run_trace(const Manifest& manifest, const Options& options) {
  if (options.on_gpu) {
    throw support::Error("only the simulator can trace. Leave out --backend gpu.");
  }
  prepare_page_file(options);
  const support::TempFolder scratch;
  const compile::Module module = compile::compile_answer(
      manifest,
      {.file = options.file, .gpu_architecture = "", .sim_architecture = options.architecture},
      scratch);
  Verdict verdict = open_verdict(manifest, options, module);
  std::optional<TracedCase> traced;
  if (!module.problem) {
    const auto setup = [&](WorkerKind kind) {
      return worker_setup(kind, manifest.toolchain, module, options, scratch);
    };
    traced = Tracer(setup(WorkerKind::debug), setup(WorkerKind::optimised), verdict).run();
  }
  const TracedCase* shown = traced ? &*traced : nullptr;
  support::replace_file(options.trace_page, trace_page(manifest.root / "tools/trace",
                                                       page_data(manifest, verdict, shown),
                                                       traced ? traced->recording : ""));
  fmt::print("{}", trace_summary(manifest, verdict, shown));
  return exit_status(verdict.status());
}

}  // namespace harness
