#include "harness/support/interrupt.hpp"

#include <csignal>
#include <initializer_list>

namespace harness {
namespace {

volatile std::sig_atomic_t pending_signal = 0;

}  // namespace

void catch_interrupts() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    // A signal that the caller ignores, as nohup does, stays ignored.
    const auto before = std::signal(number, [](int caught) { pending_signal = caught; });
    if (before == SIG_IGN) std::signal(number, SIG_IGN);
  }
}

void throw_if_interrupted() {
  if (pending_signal != 0) throw Interrupted(pending_signal);
}

}  // namespace harness
