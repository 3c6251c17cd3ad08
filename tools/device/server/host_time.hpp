/// @file
/// Limits the processor time of host code, which includes what its calls cost the device. Kernels
/// have a budget of their own.
#pragma once

namespace sim {

class Runtime;

/// Allows this much more; 0 is no limit.
void limit_host_time(double seconds);
void stop_if_out_of_time(Runtime& runtime);

/// While one exists, time is not the host's.
class RunningKernel {
 public:
  RunningKernel();
  RunningKernel(const RunningKernel&) = delete;
  RunningKernel& operator=(const RunningKernel&) = delete;
  ~RunningKernel();
};

}  // namespace sim
