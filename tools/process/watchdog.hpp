/// @file
/// Decides when a process has had its time, in a way that the machine's load does not change.
#pragma once

#include <sys/types.h>

namespace process {

struct TimeLimits {
  double processor_seconds = 600;  ///< Time spent running.
  double asleep_seconds = 600;     ///< Time spent blocked; waiting for a core does not count.
  double wall_seconds = 1800;      ///< The backstop.
};

class Watchdog {
 public:
  /// @param seconds_spent is kept up with the time that the process runs or sleeps
  Watchdog(pid_t process, const TimeLimits& limits, double& seconds_spent);

  /// Call this often: it samples the state of the process.
  bool expired();

  /// The process has been waiting for us, so the next sample is not held against it.
  void excuse() { is_excused_ = true; }

 private:
  pid_t process_;
  TimeLimits limits_;
  double& seconds_spent_;
  double spent_before_;
  double processor_start_;
  double wall_start_;
  double last_sample_;
  double last_running_ = 0;
  double asleep_ = 0;
  bool is_excused_ = false;
};

}  // namespace process
