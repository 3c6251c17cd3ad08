/// @file
/// Limits the processor time of host code, which includes what its calls cost the device. Kernels
/// have a budget of their own.
#pragma once

#include <atomic>

namespace sim {

class Context;

struct HostTime {
  /// Allows this much more; 0 is no limit.
  void limit(double seconds);
  [[nodiscard]] bool is_used_up() const { return allowed_seconds > 0 && ticks_left <= 0; }

  double allowed_seconds = 0;
  std::atomic<long> ticks_left = 0;
  std::atomic<bool> is_kernel_running = false;
};

void stop_if_out_of_time(Context& context);

}  // namespace sim
