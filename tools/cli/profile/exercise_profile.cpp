#include "profile/exercise_profile.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "course/progress.hpp"
#include "profile/attempts.hpp"
#include "profile/profile_text.hpp"
#include "support/error.hpp"

namespace cli {
namespace {

ProfiledRun run_from(const nlohmann::json& size, const sim::Card& card) {
  ProfiledRun run{size.at("size"), sim::decode_profile(size.at("report").get<std::string>())};
  if (!card.has_times()) return run;
  run.microseconds = size.at("microseconds");
  run.solution_microseconds = size.value("solution_microseconds", 0.0);
  // What comes before the first kernel prepares the inputs.
  std::vector<sim::Span>& spans = run.profile.spans;
  const double start =
      spans.empty() ? 0 : std::ranges::max(spans, {}, &sim::Span::end).end - run.microseconds;
  std::erase_if(spans, [&](const sim::Span& span) {
    return span.kind != sim::Step::Kind::kernel && span.end <= start + 0.5;
  });
  return run;
}

void remember(const Workspace& workspace, const support::Exercise& exercise,
              const std::string& content, Profiled& profiled) {
  profiled.earlier_attempts = add_attempt(profile_file(workspace, exercise, ".json"),
                                          digest(content), profiled.runs.front().microseconds);
  update_progress(workspace.progress_file, exercise.name, [&](ExerciseProgress& record) {
    if (record.passed_digest == digest(content))
      record.medal = std::max(record.medal, profiled.medal);
  });
}

}  // namespace

fs::path profile_file(const Workspace& workspace, const support::Exercise& exercise,
                      const char* extension) {
  return workspace.progress_file.parent_path() / "profiles" / (exercise.name + extension);
}

bool has_benchmark(const support::Exercise& exercise) {
  std::error_code ignored;
  return fs::exists(exercise.task.parent_path() / "bench.cu", ignored);
}

ExerciseProfile profile_exercise(const Workspace& workspace, const support::Exercise& exercise,
                                 const GradeRequest& request, const sim::Card& card) {
  const FileVersion before = version_of(exercise.starter);
  const GraderRun grader = ask_grader(exercise, request, {"--profile", std::string(card.name)});
  const auto record = nlohmann::json::parse(grader.out, nullptr, false);
  if (!record.contains("sizes"))
    throw support::Error(
        fmt::format("could not profile {}: {}", exercise.name, grader.fault(exercise)));
  const fs::path file = graded_file(exercise, request);
  ExerciseProfile result{record.at("status"), record.at("message"), {&card, exercise.name, file}};
  Profiled& profiled = result.profiled;
  for (const nlohmann::json& size : record.at("sizes"))
    profiled.runs.push_back(run_from(size, card));
  if (profiled.runs.empty() || &card != &sim::cards.front()) return result;

  profiled.has_medals = profiled.slowdown() > 0;
  profiled.medal = medal_for(profiled.slowdown());
  std::error_code ignored;
  if (fs::equivalent(file, exercise.starter, ignored) && before.content &&
      before == version_of(file))
    remember(workspace, exercise, *before.content, profiled);
  return result;
}

Award award_medal(const Workspace& workspace, const support::Exercise& exercise,
                  const GradeRequest& request) {
  if (!has_benchmark(exercise) || request.backend != "sim" || !request.only_case.empty()) return {};
  if (request.solution) return {Medal::gold};
  try {
    const Profiled profiled =
        profile_exercise(workspace, exercise, request, sim::cards.front()).profiled;
    return {profiled.medal, medal_text(profiled, workspace.manifest.root)};
  } catch (const support::Error& error) {
    return {Medal::none, fmt::format("No medal was worked out: {}\n", error.what())};
  }
}

}  // namespace cli
