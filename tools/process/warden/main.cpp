// Runs one untrusted command within limits. In a sandbox it is process 1, which nothing inside can
// kill and whose end is the end of them all. Elsewhere, its grader kills its process group.
#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <string>
#include <system_error>
#include <vector>

#include "process/channel.hpp"
#include "process/warden/restrictions.hpp"
#include "process/warden/usage.hpp"
#include "process/warden_statuses.hpp"

namespace process {
namespace {

constexpr double sample_seconds = 0.05;

struct Orders {
  uid_t user = 0;
  std::uint64_t memory_bytes = 0;
  std::uint64_t disk_bytes = 0;
  double processor_seconds = 0;
  double idle_seconds = 0;  ///< 0 for no limit.
  std::filesystem::path scratch;
  char** command = nullptr;
};

/// Whatever the instructor's shell has left open must not be handed on, nor its terminal.
void let_go_of_the_outside() {
  if (const int terminal = open("/dev/tty", O_RDONLY); terminal >= 0) ioctl(terminal, TIOCNOTTY);
  std::vector<int> descriptors;
  for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd")) {
    descriptors.push_back(std::stoi(entry.path().filename()));
  }
  for (const int descriptor : descriptors) {
    if (descriptor > channel_descriptor && descriptor != report_descriptor) close(descriptor);
  }
  prctl(PR_SET_DUMPABLE, 0);
}

void end_the_group_with_the_grader() {
  std::signal(SIGTERM, [](int) { kill(0, SIGKILL); });
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
}

Limit passed_limit(const Orders& orders, pid_t child, double& idle_seconds) {
  const Usage usage = usage_of_group(child);
  if (!usage.is_busy) idle_seconds += sample_seconds;
  if (usage.tasks > most_tasks) return Limit::processes;
  if (usage.resident_bytes > orders.memory_bytes) return Limit::memory;
  if (disk_usage(orders.scratch) > orders.disk_bytes) return Limit::disk;
  if (usage.processor_seconds > orders.processor_seconds) return Limit::processor;
  return orders.idle_seconds > 0 && idle_seconds > orders.idle_seconds ? Limit::idle : Limit::none;
}

/// A command cannot pass its own exit off as a limit or a signal.
int status_for(int ending) {
  if (WIFSIGNALED(ending)) {
    return WTERMSIG(ending) == SIGXFSZ ? static_cast<int>(Limit::disk)
                                       : signal_status + WTERMSIG(ending);
  }
  const int status = WEXITSTATUS(ending);
  return status >= first_limit_status && status <= last_signal_status ? 1 : status;
}

int watch(const Orders& orders, pid_t child, const sigset_t& child_ended) {
  constexpr timespec period{0, static_cast<long>(sample_seconds * 1e9)};
  double idle_seconds = 0;
  while (true) {
    const bool has_news = sigtimedwait(&child_ended, nullptr, &period) > 0;
    int ending = 0;
    // Bounded, since orphans can end as fast as they are reaped.
    for (int count = 0; has_news && count < most_tasks; ++count) {
      if (waitpid(-1, &ending, WNOHANG) == child) return status_for(ending);
    }
    if (waitpid(child, &ending, WNOHANG) == child) return status_for(ending);
    const Limit limit = passed_limit(orders, child, idle_seconds);
    if (limit != Limit::none) return static_cast<int>(limit);
  }
}

int run(const Orders& orders) {
  if (getpid() == 1) {
    chmod("/tmp", 01777);
  } else {
    setpgid(0, 0);
    end_the_group_with_the_grader();
  }
  let_go_of_the_outside();
  sigset_t child_ended;
  sigemptyset(&child_ended);
  sigaddset(&child_ended, SIGCHLD);
  sigprocmask(SIG_SETMASK, &child_ended, nullptr);

  const pid_t child = fork();
  if (child > 0) {
    close(channel_descriptor);
    close(report_descriptor);
    return watch(orders, child, child_ended);
  }
  if (child == 0) {
    sigprocmask(SIG_UNBLOCK, &child_ended, nullptr);
    // The simulator keeps pinned and managed memory in files, so they may be as large as memory.
    restrict_this_process(orders.user, orders.memory_bytes);
    execvp(orders.command[0], orders.command);
  }
  throw std::system_error(errno, std::generic_category(),
                          std::string("cannot start ") + orders.command[0]);
}

}  // namespace
}  // namespace process

int main(int argc, char** argv) {
  try {
    if (argc < 8) throw std::invalid_argument("a grader starts this program, given --confine");
    return process::run({.user = static_cast<uid_t>(std::stoul(argv[1])),
                         .memory_bytes = std::stoull(argv[2]) << 20,
                         .disk_bytes = std::stoull(argv[3]) << 20,
                         .processor_seconds = std::stod(argv[4]),
                         .idle_seconds = std::stod(argv[5]),
                         .scratch = argv[6],
                         .command = argv + 7});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s%s\n", process::warden_signature, error.what());
    return 2;
  }
}
