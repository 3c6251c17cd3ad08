/// @file
/// Keeps the verdict on one starter up to date, without ever making its caller wait.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "course/grader.hpp"
#include "course/workspace.hpp"
#include "watch/job.hpp"
#include "watch/save_watcher.hpp"

namespace cli {

class LiveChecker {
 public:
  enum class News { none, saved, verdict };

  explicit LiveChecker(const Workspace& workspace) : workspace_(workspace) {}

  /// Turns to this exercise, and checks it.
  void follow(const support::Exercise& exercise);

  /// Checks it again, and asks the build tool too.
  void check_afresh();

  /// Builds this exercise's grader once there is nothing else to do.
  void expect(const support::Exercise* upcoming) { upcoming_ = upcoming; }

  /// Moves the work on, and records passes. Call it every few milliseconds.
  News advance();

  /// The latest. While `activity()` is not empty, it is about an earlier save.
  const std::optional<Verdict>& verdict() const { return verdict_; }

  /// What the verdict is waiting for, or "".
  std::string activity() const;

 private:
  enum class Stage { due, building, settling, grading, done };

  bool is_built(const support::Exercise& exercise) const;
  void start_build(const support::Exercise& exercise);
  void finish_build();
  void start_grading();
  void finish_grading();

  const Workspace& workspace_;
  const support::Exercise* exercise_ = nullptr;
  const support::Exercise* upcoming_ = nullptr;
  std::optional<SaveWatcher> watcher_;
  Stage stage_ = Stage::done;
  std::optional<Verdict> verdict_;

  /// For each grader that was built, the state of its sources then.
  std::map<const support::Exercise*, std::string> built_from_;
  const support::Exercise* being_built_ = nullptr;
  std::string sources_being_built_;

  FileVersion being_graded_;
  CancelledJobs cancelled_;
  std::unique_ptr<BackgroundJob> build_;
  std::unique_ptr<BackgroundJob> grading_;
};

}  // namespace cli
