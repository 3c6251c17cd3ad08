#include "process/watchdog.hpp"

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <utility>

#include "support/process_status.hpp"

namespace process {
namespace {

constexpr double sample_seconds = 0.02;
// A longer gap means that this process was itself held up, and saw nothing.
constexpr double longest_sample_seconds = 0.1;

double seconds_on(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

double processor_time(pid_t process) {
  clockid_t clock{};
  return clock_getcpuclockid(process, &clock) == 0 ? seconds_on(clock) : 0;
}

/// Of a process, its threads and its descendants.
struct Activity {
  bool is_awake = false;  ///< Waiting for one that is itself waiting for a core is not sleep.
  double processor_seconds = 0;
};

Activity activity_of(pid_t first) {
  Activity activity;
  for (const pid_t process : support::with_descendants(first)) {
    activity.processor_seconds += processor_time(process);
    std::error_code gone;
    for (std::filesystem::directory_iterator
             thread(support::process_folder(process) / "task", gone),
         end;
         !gone && thread != end; thread.increment(gone)) {
      activity.is_awake = activity.is_awake || support::ProcessStatus(thread->path()).is_busy();
    }
    if (gone) activity.is_awake = true;
  }
  return activity;
}

}  // namespace

Watchdog::Watchdog(pid_t process, const TimeLimits& limits, double& seconds_spent)
    : process_(process),
      limits_(limits),
      seconds_spent_(seconds_spent),
      spent_before_(seconds_spent),
      processor_start_(activity_of(process).processor_seconds),
      wall_start_(seconds_on(CLOCK_MONOTONIC)),
      last_sample_(wall_start_) {}

bool Watchdog::expired() {
  const double now = seconds_on(CLOCK_MONOTONIC);
  if (now - last_sample_ < sample_seconds) return false;
  const Activity activity = activity_of(process_);
  const double running = activity.processor_seconds - processor_start_;
  // Two processes that take turns can each be seen while it waits for the other.
  const double worked = std::max(running - std::exchange(last_running_, running), 0.0);
  if (!std::exchange(is_excused_, false) && !activity.is_awake)
    asleep_ += std::clamp(now - last_sample_ - worked, 0.0, longest_sample_seconds);
  last_sample_ = now;
  seconds_spent_ = std::max(seconds_spent_, spent_before_ + running + asleep_);
  return running > limits_.processor_seconds || asleep_ > limits_.asleep_seconds ||
         now - wall_start_ > limits_.wall_seconds;
}

}  // namespace process
