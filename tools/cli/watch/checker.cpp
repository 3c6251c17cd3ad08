#include "watch/checker.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

#include "check/record.hpp"
#include "course/build.hpp"
#include "support/text.hpp"

namespace cli {
namespace {

// Covers what an exercise's author edits. A look at the whole tree would slow every save.
std::string state_of_grader_sources(const support::Exercise& exercise) {
  std::string state;
  std::error_code ignored;
  for (const fs::path& folder : {exercise.task.parent_path(), exercise.lesson.parent_path()}) {
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
      const fs::path kind = entry.path().extension();
      if (kind != ".cpp" && kind != ".hpp" && kind != ".txt") continue;
      state += fmt::format("{} ", entry.last_write_time(ignored).time_since_epoch().count());
    }
  }
  return state;
}

Verdict verdict_of_failed_job(const support::Exercise& exercise, const BackgroundJob& job) {
  const std::string reason = support::trimmed(job.errors());
  return {.exercise = &exercise, .text = reason.empty() ? "the check was stopped." : reason};
}

}  // namespace

void LiveChecker::follow(const support::Exercise& exercise) {
  cancelled_.add(grading_);
  exercise_ = &exercise;
  watcher_.emplace(exercise.starter);
  verdict_.reset();
  stage_ = Stage::due;
}

void LiveChecker::check_afresh() {
  cancelled_.add(grading_);
  built_from_.erase(exercise_);
  stage_ = Stage::due;
}

LiveChecker::News LiveChecker::advance() {
  cancelled_.forget_ended();
  const bool saved = watcher_->look(SaveWatcher::Clock::now());
  if (saved && stage_ != Stage::building) {
    cancelled_.add(grading_);
    stage_ = Stage::due;
  }
  const bool was_done = stage_ == Stage::done;
  if (build_ && build_->has_ended()) finish_build();
  if (grading_ && grading_->has_ended()) finish_grading();

  if (stage_ == Stage::due) {
    stage_ = is_built(*exercise_) ? Stage::settling : Stage::building;
    if (stage_ == Stage::building) start_build(*exercise_);
  }
  if (stage_ == Stage::settling && watcher_->is_settled()) start_grading();
  if (was_done && !build_ && upcoming_ != nullptr) {
    if (!is_built(*upcoming_)) start_build(*upcoming_);
    upcoming_ = nullptr;
  }
  if (!was_done && stage_ == Stage::done) return News::verdict;
  return saved ? News::saved : News::none;
}

std::string LiveChecker::activity() const {
  if (stage_ == Stage::done) return "";
  if (stage_ == Stage::grading && grading_->output().starts_with(support::large_cases_line))
    return "The small cases pass. Trying large ones...";
  if (stage_ != Stage::building) return "Checking your starter on the simulator...";
  const std::vector<std::string> steps = support::split_lines(build_->output());
  return steps.empty() ? "Building the grader..." : steps.back();
}

bool LiveChecker::is_built(const support::Exercise& exercise) const {
  const auto built = built_from_.find(&exercise);
  std::error_code ignored;
  return built != built_from_.end() && built->second == state_of_grader_sources(exercise) &&
         fs::exists(exercise.grader, ignored);
}

void LiveChecker::start_build(const support::Exercise& exercise) {
  if (build_) return;  // Graders share most of their parts, so its work is not thrown away.
  being_built_ = &exercise;
  sources_being_built_ = state_of_grader_sources(exercise);
  build_ = std::make_unique<BackgroundJob>([&] {
    constexpr int give_way_to_checks = 10;
    if (&exercise != exercise_) setpriority(PRIO_PROCESS, 0, give_way_to_checks);
    build_targets(workspace_, {exercise.target}, "the grader", [](const std::string& step) {
      fmt::print("{}\n", step);
      std::fflush(stdout);
    });
  });
}

void LiveChecker::finish_build() {
  const std::unique_ptr<BackgroundJob> job = std::move(build_);
  if (job->succeeded()) built_from_[being_built_] = sources_being_built_;
  if (stage_ != Stage::building) return;
  if (being_built_ != exercise_) {
    stage_ = Stage::due;
  } else if (job->succeeded()) {
    stage_ = Stage::settling;
  } else {
    stage_ = Stage::done;
    verdict_ = verdict_of_failed_job(*exercise_, *job);
  }
}

void LiveChecker::start_grading() {
  being_graded_ = watcher_->version();
  grading_ = std::make_unique<BackgroundJob>([this] {
    const Verdict verdict = grade(*exercise_, {}, [] {
      fmt::print("{}", support::large_cases_line);
      std::fflush(stdout);
    });
    fmt::print("{}\n{}", name_of(verdict.status), verdict.text);
  });
  stage_ = Stage::grading;
}

void LiveChecker::finish_grading() {
  const std::unique_ptr<BackgroundJob> job = std::move(grading_);
  if (version_of(exercise_->starter) != being_graded_) {
    stage_ = Stage::due;  // A save has slipped in since the last look.
    return;
  }
  stage_ = Stage::done;
  const std::string output = without_announcement(job->output());
  const std::size_t line_end = output.find('\n');
  if (!job->succeeded() || line_end == std::string::npos) {
    verdict_ = verdict_of_failed_job(*exercise_, *job);
    return;
  }
  verdict_ = Verdict{
      .exercise = exercise_,
      .status = support::status_named(output.substr(0, line_end)).value_or(support::Status::fault),
      .text = output.substr(line_end + 1)};
  if (!being_graded_.content) return;
  update_progress(workspace_.progress_file, exercise_->name, [this](ExerciseProgress& record) {
    apply_verdict(record, *verdict_, {}, digest(*being_graded_.content));
  });
}

}  // namespace cli
