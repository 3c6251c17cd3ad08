#include "check/record.hpp"
#include "support/files.hpp"
#include "support/manifest.hpp"
#include "system/files.hpp"

namespace cli {

void apply_verdict(ExerciseProgress& record, const Verdict& verdict, const GradeRequest& request,
                   const std::string& graded_digest) {
  if (request.backend != "sim") return;
  if (verdict.passed() && request.only_case.empty()) {
    record.passed_digest = graded_digest;
  } else if (verdict.exit() == Exit::code_problem && record.passed_digest == graded_digest) {
    record.passed_digest.clear();
  }
}

Verdict grade_and_record(const support::Exercise& exercise, const GradeRequest& request,
                         const fs::path& progress_file) {
  const auto before = support::read_file(exercise.starter);
  Verdict verdict = grade(exercise, request);
  std::error_code ignored;
  const bool is_starter = fs::equivalent(graded_file(exercise, request), exercise.starter, ignored);
  // After a save during the check, there is no telling which version the verdict is about.
  if (is_starter && before && before == support::read_file(exercise.starter)) {
    update_progress(progress_file, exercise.name, [&](ExerciseProgress& record) {
      apply_verdict(record, verdict, request, digest(*before));
    });
  }
  return verdict;
}

}  // namespace cli
