#include "harness/process/watchdog.hpp"

#include <algorithm>
#include <ctime>
#include <fstream>
#include <string>

namespace harness {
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

bool is_asleep(pid_t process) {
  std::ifstream file("/proc/" + std::to_string(process) + "/stat");
  std::string status;
  std::getline(file, status);
  // The state follows the program's name, which is in brackets.
  const std::size_t name_end = status.rfind(") ");
  if (name_end == std::string::npos) return false;
  const char state = status[name_end + 2];
  return state == 'S' || state == 'T';
}

}  // namespace

Watchdog::Watchdog(pid_t process, const TimeLimits& limits)
    : process_(process),
      limits_(limits),
      processor_start_(processor_time(process)),
      wall_start_(seconds_on(CLOCK_MONOTONIC)),
      last_sample_(wall_start_) {}

bool Watchdog::expired() {
  const double now = seconds_on(CLOCK_MONOTONIC);
  if (now - last_sample_ < sample_seconds) return false;
  if (is_asleep(process_)) asleep_ += std::min(now - last_sample_, longest_sample_seconds);
  last_sample_ = now;
  return processor_time(process_) - processor_start_ > limits_.processor_seconds ||
         asleep_ > limits_.asleep_seconds || now - wall_start_ > limits_.wall_seconds;
}

}  // namespace harness
