/// @file
/// Times all who can be timed, and names those who cannot.
#pragma once

#include <string>

#include "bench/record.hpp"
#include "exercise/manifest.hpp"
#include "process/watchdog.hpp"

namespace harness {

struct TimingJob {
  std::string file;
  /// Empty for the simulator. That is for tests of the logic: its times mean nothing.
  std::string gpu_architecture;
  process::TimeLimits call_limits = {.processor_seconds = 15, .asleep_seconds = 15};
};

/// All the times come from one process, in which nothing failed. Throws if the machine or the
/// benchmark is at fault.
BenchRecord time_contenders(const Manifest& manifest, const TimingJob& job);

}  // namespace harness
