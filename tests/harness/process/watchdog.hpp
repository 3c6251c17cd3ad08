/// @file
/// Decides when a process has had its time, in a way that the machine's load does not change.
#pragma once

#include <sys/types.h>

namespace harness {

struct TimeLimits {
  double processor_seconds = 600;  ///< Time spent running.
  double asleep_seconds = 600;     ///< Time spent blocked; waiting for a core does not count.
  double wall_seconds = 1800;      ///< The backstop.
};

class Watchdog {
 public:
  Watchdog(pid_t process, const TimeLimits& limits);

  /// Call this often: it samples the state of the process.
  bool expired();

 private:
  pid_t process_;
  TimeLimits limits_;
  double processor_start_;
  double wall_start_;
  double last_sample_;
  double asleep_ = 0;
};

}  // namespace harness
