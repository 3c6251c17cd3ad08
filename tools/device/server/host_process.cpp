#include "server/host_process.hpp"

#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <linux/sockios.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "runtime/protocol.hpp"
#include "server/runtime.hpp"

namespace sim {
namespace {

/// Out of the way of a program that writes to a descriptor which it never opened.
constexpr int lowest_socket_number = 100;

pid_t host_process = 0;

[[noreturn]] void fail_to_start(const char* what) {
  std::perror(what);
  Runtime::get().findings.spoil_report();
  _exit(2);
}

void mask_signal(int how, int signal) {
  sigset_t set;
  sigemptyset(&set);
  sigaddset(&set, signal);
  sigprocmask(how, &set, nullptr);
}

void end_if_host_has(int /*signal*/) {
  const int saved_errno = errno;
  int ending = 0;
  if (waitpid(host_process, &ending, WNOHANG) != host_process) {
    errno = saved_errno;
    return;
  }
  if (WIFSIGNALED(ending)) {
    std::signal(WTERMSIG(ending), SIG_DFL);
    mask_signal(SIG_UNBLOCK, WTERMSIG(ending));
    raise(WTERMSIG(ending));
  }
  _exit(WEXITSTATUS(ending));
}

/// They are one user's, so the program could otherwise stop the device, or lower its limits.
void forbid_reaching(pid_t device) {
  std::vector<sock_filter> filter;
  const auto refuse = [&](std::uint32_t call, std::uint32_t argument, std::uint16_t test,
                          std::uint32_t value) {
    const std::uint32_t low_half = offsetof(seccomp_data, args) + argument * sizeof(std::uint64_t);
    filter.push_back(BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)));
    filter.push_back(BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 3));
    filter.push_back(BPF_STMT(BPF_LD | BPF_W | BPF_ABS, low_half));
    filter.push_back({static_cast<std::uint16_t>(BPF_JMP | test | BPF_K), 0, 1, value});
    filter.push_back(BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM));
  };
  for (const std::uint32_t call :
       {SYS_kill, SYS_tkill, SYS_tgkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo, SYS_prlimit64,
        SYS_sched_setaffinity, SYS_sched_setscheduler, SYS_sched_setattr}) {
    refuse(call, 0, BPF_JEQ, device);
  }
  // Signals to a group, and signals that a file sends to its owner.
  refuse(SYS_kill, 0, BPF_JEQ, 0);
  refuse(SYS_kill, 0, BPF_JSET, 1U << 31);
  for (const std::uint32_t command : {F_SETOWN, F_SETOWN_EX})
    refuse(SYS_fcntl, 1, BPF_JEQ, command);
  for (const std::uint32_t command : {FIOSETOWN, SIOCSPGRP}) refuse(SYS_ioctl, 1, BPF_JEQ, command);
  filter.push_back(BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW));
  const sock_fprog program{static_cast<unsigned short>(filter.size()), filter.data()};
  // Where there are no filters, there is no sandbox either: its warden refuses to start.
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program);
}

void hide_settings() {
  std::vector<std::string> names;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    if (text.starts_with("WORKBOOK_SIM_")) names.emplace_back(text.substr(0, text.find('=')));
  }
  for (const std::string& name : names) unsetenv(name.c_str());
}

[[noreturn]] void become_host(std::vector<std::string> command, Trust trust, pid_t device,
                              int socket) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != device) _exit(2);
  mask_signal(SIG_UNBLOCK, SIGCHLD);
  hide_settings();
  const int inherited = fcntl(socket, F_DUPFD, lowest_socket_number);
  if (inherited < 0) fail_to_start("The simulator cannot pass its socket on");
  setenv(device_variable, std::to_string(inherited).c_str(), 1);
  if (trust == Trust::none) forbid_reaching(device);
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);
  execv(words[0], words.data());
  fail_to_start(words[0]);
}

}  // namespace

int start_host_process(std::vector<std::string> command, Trust trust) {
  // This closes our memory and descriptors, in /proc too, to the user's other processes.
  prctl(PR_SET_DUMPABLE, 0);
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    fail_to_start("The simulator cannot make a socket");
  }
  mask_signal(SIG_BLOCK, SIGCHLD);
  std::signal(SIGCHLD, end_if_host_has);
  const pid_t device = getpid();
  host_process = fork();
  if (host_process < 0) fail_to_start("The simulator cannot start a process");
  if (host_process == 0) become_host(std::move(command), trust, device, ends[1]);
  close(ends[1]);
  std::signal(SIGXFSZ, SIG_IGN);  // A write that fails is dealt with where it is made.
  mask_signal(SIG_UNBLOCK, SIGCHLD);
  return ends[0];
}

void end_with_host() {
  while (true) pause();
}

void end_both(int status) {
  mask_signal(SIG_BLOCK, SIGCHLD);
  if (host_process > 0) {
    kill(host_process, SIGKILL);
    waitpid(host_process, nullptr, 0);
  }
  _exit(status);
}

}  // namespace sim
