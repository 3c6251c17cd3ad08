/// @file
/// Work that goes on while keys are read.
#pragma once

#include <sys/types.h>

#include <cstdio>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace cli {

/// Runs a function in a forked process, with its output kept from the screen. A process, unlike a
/// thread, can be stopped at any point together with all that it has started. The caller must have
/// no other threads.
class BackgroundJob {
 public:
  /// @param work fails by throwing, and then the exception's text ends `errors()`
  /// @throws Error
  explicit BackgroundJob(const std::function<void()>& work);
  BackgroundJob(const BackgroundJob&) = delete;
  BackgroundJob& operator=(const BackgroundJob&) = delete;
  /// Stops the work, and waits until its processes are gone.
  ~BackgroundJob();

  /// Asks the work to stop, and does not wait.
  void stop() const;
  bool has_ended();
  bool succeeded() const { return status_ == 0; }

  /// What it has written so far.
  std::string output() const;
  std::string errors() const;

 private:
  struct Closer {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };
  std::unique_ptr<std::FILE, Closer> output_;
  std::unique_ptr<std::FILE, Closer> errors_;
  pid_t process_ = 0;
  std::optional<int> status_;
};

/// Jobs that are no longer wanted wind down here, so that nothing waits for them.
class CancelledJobs {
 public:
  /// Takes the job, if there is one.
  void add(std::unique_ptr<BackgroundJob>& job);
  void forget_ended();

 private:
  std::vector<std::unique_ptr<BackgroundJob>> jobs_;
};

}  // namespace cli
