#include "process/forked.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>

#include "support/error.hpp"
#include "support/interrupt.hpp"

namespace process {
namespace {

[[noreturn]] void do_work(const std::function<int()>& work, pid_t parent) {
  std::signal(SIGTERM, SIG_DFL);
  support::catch_interrupts();
  prctl(PR_SET_PDEATHSIG, SIGTERM);  // Even SIGKILL of the parent leaves nothing running.
  int status = 1;
  try {
    if (getppid() == parent) status = work();
  } catch (const support::Interrupted&) {
    support::die_if_interrupted();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
  }
  if (std::fflush(nullptr) != 0) status = 1;
  _exit(status);  // The parent's objects are not ours to destroy.
}

}  // namespace

Forked::Forked(const std::function<int()>& work) {
  std::fflush(nullptr);
  const pid_t parent = getpid();
  pid_ = fork();
  if (pid_ == 0) do_work(work, parent);
  if (pid_ < 0) {
    throw support::Error(
        fmt::format("cannot start a process: {}. Try again when fewer run.", std::strerror(errno)));
  }
}

Forked::~Forked() {
  constexpr int grace_milliseconds = 5000;
  if (!ending()) stop();
  for (int waited = 0; !ending(); ++waited) {
    if (waited == grace_milliseconds) kill(pid_, SIGKILL);
    poll(nullptr, 0, 1);
  }
}

void Forked::stop() const {
  if (!ending_) kill(pid_, SIGTERM);
}

const std::optional<Ending>& Forked::ending() {
  int status = 0;
  // After an interrupt it has been reaped already.
  const pid_t ended = ending_ ? 0 : waitpid(pid_, &status, WNOHANG);
  if (ended != 0) ending_ = ended > 0 ? ending_from(status) : Ending{.status = 1};
  return ending_;
}

std::optional<Ending> Forked::wait_until(Deadline deadline) {
  while (true) {
    const bool is_over = ending() || Deadline::clock::now() >= deadline;
    support::stop_if_interrupted();
    if (is_over) return ending_;
    poll(nullptr, 0, 1);
  }
}

}  // namespace process
