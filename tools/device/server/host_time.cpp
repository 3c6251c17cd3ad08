#include "server/host_time.hpp"

#include <fmt/format.h>
#include <sys/time.h>

#include <csignal>

#include "runtime/calls.hpp"
#include "server/context.hpp"

namespace sim {
namespace {

/// Sampling leaves kernels out of the count without a system call for every launch.
void count_own_tick(int /*signal*/) {
  HostTime& time = Context::current().host_time;
  if (!time.is_kernel_running) --time.ticks_left;
}

}  // namespace

void HostTime::limit(double seconds) {
  allowed_seconds = seconds;
  ticks_left = static_cast<long>(seconds * 1e6 / tick_microseconds) + 1;
  std::signal(SIGPROF, count_own_tick);
  const timeval period{0, seconds > 0 ? tick_microseconds : 0};
  const itimerval timer{period, period};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

void stop_if_out_of_time(Context& context) {
  if (!context.host_time.is_used_up()) return;
  context.stop_at("timeout",
                  {"host code does not end",
                   fmt::format("Host code was still here after {:.3g} seconds of processor time.",
                               context.host_time.allowed_seconds),
                   "Check that the loop's variable moves towards its end."});
}

bool host_ticked() {
  HostTime& time = Context::current().host_time;
  --time.ticks_left;
  return time.is_used_up();
}

bool host_out_of_time() {
  stop_if_out_of_time(Context::current());
  return false;
}

}  // namespace sim
