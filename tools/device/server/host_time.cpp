#include "server/host_time.hpp"

#include <fmt/format.h>
#include <sys/time.h>

#include <atomic>
#include <csignal>

#include "runtime/calls.hpp"
#include "server/runtime.hpp"

namespace sim {
namespace {

std::atomic<bool> is_kernel_running;
std::atomic<long> ticks_left;
double allowed_seconds = 0;

/// Sampling leaves kernels out of the count without a system call for every launch.
void count_own_tick(int /*signal*/) {
  if (!is_kernel_running) --ticks_left;
}

bool is_out_of_time() { return allowed_seconds > 0 && ticks_left <= 0; }

}  // namespace

void limit_host_time(double seconds) {
  allowed_seconds = seconds;
  ticks_left = static_cast<long>(seconds * 1e6 / tick_microseconds) + 1;
  std::signal(SIGPROF, count_own_tick);
  const timeval period{0, seconds > 0 ? tick_microseconds : 0};
  const itimerval timer{period, period};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

void stop_if_out_of_time(Runtime& runtime) {
  if (!is_out_of_time()) return;
  runtime.stop_at("timeout",
                  {"host code does not end",
                   fmt::format("Host code was still here after {:.3g} seconds of processor time.",
                               allowed_seconds),
                   "Check that the loop's variable moves towards its end."});
}

bool host_ticked() {
  --ticks_left;
  return is_out_of_time();
}

bool host_out_of_time() {
  stop_if_out_of_time(Runtime::get());
  return false;
}

RunningKernel::RunningKernel() { is_kernel_running = true; }
RunningKernel::~RunningKernel() { is_kernel_running = false; }

}  // namespace sim
