/// @file
/// Work that goes on while keys are read.
#pragma once

#include <cstdio>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "process/forked.hpp"

namespace cli {

/// Runs a function in a forked process, with its output kept from the screen.
class BackgroundJob {
 public:
  /// @param work fails by throwing, and then the exception's text ends `errors()`
  /// @throws Error
  explicit BackgroundJob(const std::function<void()>& work);

  /// Asks the work to stop, and does not wait.
  void stop() const { process_.stop(); }
  bool has_ended() { return process_.ending().has_value(); }
  bool succeeded() { return process_.ending().value_or(process::Ending{.status = 1}).succeeded(); }

  /// What it has written so far.
  std::string output() const;
  std::string errors() const;

 private:
  struct Closer {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };
  std::unique_ptr<std::FILE, Closer> output_;
  std::unique_ptr<std::FILE, Closer> errors_;
  process::Forked process_;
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
