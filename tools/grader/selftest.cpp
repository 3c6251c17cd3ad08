#include "grader/selftest.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "grader/grade.hpp"
#include "grader/verdict_text.hpp"
#include "grader/wrong_answer.hpp"
#include "report/render.hpp"
#include "support/files.hpp"
#include "support/starter.hpp"
#include "support/temp_folder.hpp"
#include "support/text.hpp"

namespace harness {
namespace {

/// `problem` is "" if the claim holds.
int conclude(const Verdict& verdict, const Manifest& manifest, const std::string& problem) {
  fmt::print("{}", verdict_text(verdict, manifest));
  if (problem.empty()) return 0;
  fmt::print("\nSelf-test failed: {}.\n", problem);
  return 1;
}

int prove_starter(const Manifest& manifest, Options options) {
  const Exercise& exercise = manifest.exercise;
  const std::optional<std::string> starter = support::read_file(options.file);
  // Only its author's starter must have the original's comments too.
  if (!starter || (manifest.werror ? *starter != support::original_starter(exercise)
                                   : !support::is_original_starter(exercise, *starter))) {
    fmt::print("{} has been {}, so it proves nothing about the starter as it was handed out.\n",
               support::shown_path(options.file), starter ? "edited" : "deleted");
    if (starter) {
      fmt::print("If this is the new starter, run: {} new --refresh {}\n",
                 support::workbook_command(manifest.root), exercise.name);
    }
    return manifest.werror ? 1 : skipped_status;
  }
  if (manifest.werror) options.warnings = compile::Warnings::errors_but_unused;
  const Verdict verdict = grade(manifest, options);
  const bool holds = verdict.status() == Status::not_started;
  return conclude(verdict, manifest, holds ? "" : "a starter must compile and earn nothing");
}

int prove_right(const Manifest& manifest, Options options) {
  if (manifest.werror) options.warnings = compile::Warnings::errors;
  const Verdict verdict = grade(manifest, options);
  const bool holds = verdict.status() == Status::passed;
  return conclude(verdict, manifest, holds ? "" : "this answer must pass");
}

std::string misdiagnosis(const WrongAnswer& wrong, const Verdict& verdict) {
  const Findings findings = verdict.findings();
  if (findings.empty()) return "this wrong answer passes";
  const sim::Finding& first = findings[0];
  if (first.kind != wrong.diagnosis) {
    return fmt::format("the diagnosis must be {}, not {}", wrong.diagnosis, first.kind);
  }
  const std::string blamed =
      sim::source_text(first.where) + '\n' + (first.other ? sim::source_text(*first.other) : "");
  if (!support::contains(blamed, wrong.line)) return "the blamed line must contain: " + wrong.line;
  const MaybePattern& pattern = verdict.explanation.pattern;
  const std::string said = fmt::format("{}\n{}\n{}\n{}", first.title, first.message, first.cause,
                                       pattern ? pattern->text : "");
  if (!support::contains(said, wrong.says)) {
    return "the finding must say: " + wrong.says;
  }
  return "";
}

int prove_wrong(const Manifest& manifest, Options options) {
  const WrongAnswer wrong = parse_wrong_answer(support::read_needed_file(options.file));
  const support::TempFolder scratch;
  options.file = write_patched_solution(wrong.hunks, manifest.exercise, scratch);
  fmt::print("Mistake: {}\n\n", wrong.mistake);
  const Verdict verdict = grade(manifest, options);
  return conclude(verdict, manifest, misdiagnosis(wrong, verdict));
}

}  // namespace

int run_selftest(const Manifest& manifest, Options options) {
  options.stop_at_failure = true;
  if (options.selftest == "starter") return prove_starter(manifest, options);
  if (options.selftest == "right") return prove_right(manifest, options);
  return prove_wrong(manifest, options);
}

}  // namespace harness
