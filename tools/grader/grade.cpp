#include "grader/grade.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <set>
#include <utility>

#include "compile/answer.hpp"
#include "grader/explain/pictures.hpp"
#include "grader/gpu.hpp"
#include "grader/judge/other_cards.hpp"
#include "grader/suite.hpp"
#include "grader/workers.hpp"
#include "report/render.hpp"
#include "support/course_headers.hpp"
#include "support/files.hpp"
#include "support/starter.hpp"
#include "support/status.hpp"
#include "support/temp_folder.hpp"

namespace harness {
namespace {

/// A tool gives its own verdict as its exit status, having printed its reports along the way.
void hear_tool(Runner& runner, Verdict& verdict) {
  if (verdict.options.under.empty()) return;
  const std::optional<std::string> last_words = runner.finish();
  if (!last_words) return;
  std::string printed;
  for (const CaseResult& result : verdict.cases) printed += result.printed;
  verdict.tool_complaint = printed + *last_words;
}

/// Work in them may meet only when a large input makes a ring of buffers go round.
bool has_several_streams(const std::vector<sim::Step>& steps) {
  std::set<std::uint32_t> streams;
  for (const sim::Step& step : steps) {
    if (step.kind <= sim::Step::Kind::fill && !step.is_in_graph) streams.insert(step.stream);
  }
  return streams.size() > 1;
}

/// Only for a student's own check: an author's solution and self-tests go with the author's
/// headers.
std::optional<sim::Finding> use_of_changed_header(const Manifest& manifest,
                                                  const Options& options) {
  if (options.confinement.kind != process::Confinement::Kind::none || !options.selftest.empty() ||
      options.file == manifest.exercise.solution) {
    return std::nullopt;
  }
  const auto changed = support::changed_header(manifest.exercise, options.file);
  if (!changed) return std::nullopt;
  sim::Finding finding =
      changed->is_added
          ? make_finding("compile-error", "error",
                         "this is not a header that the course gives to answers.",
                         "Your answer is graded without it. Move what you need into your own file.")
          : make_finding("compile-error", "error", "this header of the course has been changed.",
                         "Your answer is graded with the original. Move what you need into your "
                         "own file, and bring the header back with `git restore` or from a fresh "
                         "copy of the course.");
  if (std::filesystem::exists(manifest.root / "docs/writing-exercises.md")) {
    finding.cause += fmt::format(" If you are the course's author, run: {} new --refresh {}",
                                 support::workbook_command(manifest.root), manifest.exercise.name);
  }
  finding.where.file = changed->file;
  return finding;
}

}  // namespace

Verdict open_verdict(const Manifest& manifest, const Options& options,
                     const compile::Module& module) {
  Verdict verdict;
  verdict.options = options;
  verdict.build_problem = module.problem;
  verdict.is_untouched_starter =
      !module.problem &&
      support::is_original_starter(manifest.exercise, support::read_needed_file(options.file));
  return verdict;
}

Verdict grade(const Manifest& manifest, const Options& options) {
  if (const auto finding = use_of_changed_header(manifest, options)) {
    return open_verdict(manifest, options, {.problem = finding});
  }
  const Toolchain& tools = manifest.toolchain;
  const support::TempFolder scratch;
  std::optional<process::Sandbox> sandbox;
  if (options.confinement.kind != process::Confinement::Kind::none) {
    sandbox.emplace(options.confinement, manifest, options.file, scratch);
    // With #line, an answer could have any file of ours quoted in its feedback.
    sim::quote_only_from(options.file);
  }
  const compile::Job job = {.file = options.file,
                            .gpu_architecture = options.on_gpu ? gpu_architecture(manifest) : "",
                            .warnings = options.warnings,
                            .sim_architecture = options.architecture,
                            .sandbox = sandbox ? &*sandbox : nullptr,
                            .memory_mb = options.confinement.memory_mb};
  const compile::Module module = compile::compile_answer(manifest, job, scratch);

  Verdict verdict = open_verdict(manifest, options, module);
  if (module.problem) {
    scratch.require_room();
    return verdict;
  }

  const auto runner = [&](WorkerKind kind) {
    RunnerSetup setup = worker_setup(kind, tools, module, options, scratch);
    return Runner(sandbox ? confined(std::move(setup), *sandbox) : std::move(setup));
  };
  Explainer explainer;
  std::optional<Request> first_call;
  bool uses_streams = false;
  const Listener listener = [&](const Hearing& hearing, CaseResult& result) {
    if (result.shape.round == Round::large) return;
    if (!first_call) first_call = hearing.layout.request;
    uses_streams |= has_several_streams(hearing.run.report.steps);
    explainer.hear(hearing, result);
    if (options.selftest.empty() && !sandbox &&
        (result.shape.is_measured || !options.only_case.empty())) {
      auto pictures = save_pictures(hearing, manifest.outputs("pictures"));
      if (!pictures.empty()) verdict.pictures = std::move(pictures);
    }
  };
  const auto run_cases = [&](const Judge& judge) {
    verdict.cases = run_all_rounds(options, judge, [&] { return explainer.is_curious(); });
  };
  if (options.on_gpu) {
    Runner gpu = runner(WorkerKind::gpu);
    run_cases([&](Case& test) { return judge_on_gpu(test, gpu, listener); });
    hear_tool(gpu, verdict);
  } else {
    Runner debug = runner(WorkerKind::debug);
    Runner optimised = runner(WorkerKind::optimised);
    Runner small_card = runner(WorkerKind::small_card);
    Runner large_card = runner(WorkerKind::large_card);
    Runner large_card_with_races = runner(WorkerKind::large_card_with_races);
    Runner sampled = runner(WorkerKind::sampled);
    bool must_announce = options.announces;
    run_cases([&](Case& test) {
      const bool is_slow = test.shape.round == Round::large || test.shape.round == Round::sampled;
      if (is_slow && std::exchange(must_announce, false)) {
        fmt::print("{}", support::large_cases_line);
        std::fflush(stdout);
      }
      if (test.shape.round == Round::large) {
        return judge_large(test, uses_streams ? large_card_with_races : large_card,
                           std::exchange(first_call, {}));
      }
      if (test.shape.round == Round::sampled) return judge_sampled(test, sampled);
      CaseResult result = judge_on_simulator(test, debug, optimised, listener);
      if (!result.passed() || !result.depends_on_card || test.shape.round == Round::again)
        return result;
      const CaseResult on_small_card = judge_on_small_card(test, small_card);
      return on_small_card.passed() ? result : on_small_card;
    });
    hear_tool(optimised, verdict);
  }
  const CaseResult* failure = verdict.failure();
  // An answer that was stopped at a limit may have filled the disk itself.
  if (failure != nullptr && !has_kind(failure->findings, "limit")) scratch.require_room();
  if (failure != nullptr && failure->shape.name == explainer.explanation().of_case) {
    verdict.explanation = explainer.explanation();
  }
  return verdict;
}

}  // namespace harness
