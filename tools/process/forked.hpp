/// @file
/// A function that runs in a copy of this process. Unlike a thread, it can be stopped at any point
/// together with all that it has started, and its crash is not ours.
#pragma once

#include <chrono>
#include <functional>
#include <optional>

#include "process/spawn.hpp"

namespace process {

/// The caller must have no other threads.
class Forked {
 public:
  using Deadline = std::chrono::steady_clock::time_point;

  /// @param work returns an exit status. If it throws, that is 1, and the text goes to stderr.
  /// @throws Error
  explicit Forked(const std::function<int()>& work);
  Forked(const Forked&) = delete;
  Forked& operator=(const Forked&) = delete;
  /// Stops the work, and waits until its processes are gone.
  ~Forked();

  /// Asks the work to stop, and does not wait.
  void stop() const;
  /// Empty while it runs.
  const std::optional<Ending>& ending();
  /// Empty if it still runs then. @throws Interrupted
  std::optional<Ending> wait_until(Deadline deadline);

 private:
  pid_t pid_ = 0;
  std::optional<Ending> ending_;
};

}  // namespace process
