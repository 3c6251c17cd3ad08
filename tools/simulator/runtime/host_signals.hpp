/// @file
/// Turns crashes and endless loops in host code into findings with a line.
#pragma once

namespace sim {

void catch_host_signals();
/// Allows host code this much more processor time; 0 is no limit. Kernels have their own budget.
void limit_host_time(double seconds);
void stop_if_out_of_time();

/// While one exists, time is not the host's, and a crash is the simulator's own fault.
class RunningKernel {
 public:
  RunningKernel();
  RunningKernel(const RunningKernel&) = delete;
  RunningKernel& operator=(const RunningKernel&) = delete;
  ~RunningKernel();
};

}  // namespace sim
