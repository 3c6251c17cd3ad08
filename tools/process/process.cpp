#include "process/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <system_error>

#include "support/interrupt.hpp"

namespace harness {
namespace {

constexpr std::size_t kept_output_bytes = 1 << 20;
constexpr std::size_t pipe_bytes = 1 << 16;
constexpr ssize_t bulk_bytes = 1 << 14;  // A trickle must not keep a sleeping process alive.
constexpr int cannot_run_status = 127;

void check_call(int result, const char* what) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), what);
}

void close_descriptor(int& descriptor) {
  if (descriptor >= 0) close(descriptor);
  descriptor = -1;
}

/// Reads once without blocking, and says whether there was anything.
bool read_pipe(int& descriptor, std::string& kept) {
  if (descriptor < 0) return false;
  std::array<char, pipe_bytes> chunk;
  const ssize_t count = read(descriptor, chunk.data(), chunk.size());
  if (count == 0) close_descriptor(descriptor);
  if (count <= 0) return false;
  kept.append(chunk.data(), std::min<std::size_t>(count, kept_output_bytes - kept.size()));
  return true;
}

[[noreturn]] void become(const Command& command, int out, int err, int channel) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const rlimit no_core_files{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_files);
  const int report = fcntl(command.report, F_DUPFD_CLOEXEC, report_descriptor + 1);
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(out, STDOUT_FILENO);
  dup2(err, STDERR_FILENO);
  dup2(channel, channel_descriptor);
  if (dup2(report, report_descriptor) < 0) close(report_descriptor);
  if (command.is_confined) clearenv();
  for (const auto& [name, value] : command.environment) {
    unsetenv(name.c_str());
    if (!value.empty()) setenv(name.c_str(), value.c_str(), 1);
  }

  std::vector<char*> words;
  words.reserve(command.words.size() + 1);
  for (const std::string& word : command.words) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  if (command.folder.empty() || chdir(command.folder.c_str()) == 0) execvp(words[0], words.data());
  std::perror(words[0]);
  _exit(cannot_run_status);
}

void read_warden_status(Ending& ending) {
  const int status = ending.status;
  if (status >= first_limit_status && status <= last_limit_status) {
    ending.limit = static_cast<Limit>(status);
  } else if (status > signal_status && status <= last_signal_status) {
    ending.signal = status - signal_status;
  }
}

}  // namespace

Process::Process(const Command& command) : is_confined_(command.is_confined) {
  std::array<int, 2> out{};
  std::array<int, 2> err{};
  std::array<int, 2> channel{};
  check_call(pipe2(out.data(), O_CLOEXEC), "cannot make a pipe");
  check_call(pipe2(err.data(), O_CLOEXEC), "cannot make a pipe");
  check_call(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, channel.data()),
             "cannot make a socket");
  if (is_confined_) {
    const int on = 1;
    check_call(setsockopt(channel[0], SOL_SOCKET, SO_PASSCRED, &on, sizeof on),
               "cannot set a socket up");
  }
  pid_ = fork();
  check_call(pid_, "cannot start a process");
  if (pid_ == 0) become(command, out[1], err[1], channel[1]);

  // Both sides set the group, so that it exists whichever runs first.
  setpgid(pid_, pid_);
  for (const int theirs : {out[1], err[1], channel[1]}) close(theirs);
  out_ = out[0];
  err_ = err[0];
  channel_ = channel[0];
  for (const int ours : {out_, err_, channel_}) fcntl(ours, F_SETFL, O_NONBLOCK);
  if (command.memory_mb > 0 && !is_confined_) {
    memory_cap_.emplace(pid_, [most = command.memory_mb] { return most; });
  }
}

Process::~Process() {
  // After an interrupt it has been reaped already, and its number may be another's.
  siginfo_t info{};
  if (!ending_ && waitid(P_PID, pid_, &info, WEXITED | WNOHANG | WNOWAIT) == 0) reap(false);
  for (int* descriptor : {&out_, &err_, &channel_}) close_descriptor(*descriptor);
}

std::optional<std::string> Process::exchange(std::string_view message, std::size_t reply_bytes,
                                             const TimeLimits& limits) {
  std::string reply(reply_bytes, '\0');
  std::size_t received = 0;
  serve(limits, [&] {
    if (!message.empty()) {
      const ssize_t sent = send(channel_, message.data(), message.size(), MSG_NOSIGNAL);
      if (sent > 0) message.remove_prefix(sent);
      if (sent >= bulk_bytes) has_moved_bulk_ = true;
    }
    if (received < reply_bytes) {
      const ssize_t count = receive(reply.data() + received, reply_bytes - received);
      if (count > 0) received += count;
      if (count >= bulk_bytes) has_moved_bulk_ = true;
      if (count == 0) close_descriptor(channel_);
    }
    channel_events_ = message.empty() ? POLLIN : POLLIN | POLLOUT;
    return received == reply_bytes && message.empty();
  });
  if (received < reply_bytes) return std::nullopt;
  return reply;
}

Ending Process::wait(const TimeLimits& limits) {
  close_descriptor(channel_);
  serve(limits, [] { return false; });
  return *ending_;
}

Output Process::take_output() {
  // A thread that is left printing must not keep us here.
  std::size_t reads = kept_output_bytes / pipe_bytes;
  while (reads > 0 && drain()) --reads;
  return std::exchange(output_, {});
}

void Process::serve(const TimeLimits& limits, const std::function<bool()>& finished) {
  Watchdog watchdog(speaker_ > 0 ? speaker_ : pid_, limits, seconds_spent_);
  while (!ending_) {
    support::stop_if_interrupted();
    // Look first, so that what it sent just before it ended is still read.
    const bool exited = has_exited();
    drain();
    if (finished()) return;
    if (std::exchange(has_moved_bulk_, false)) watchdog.excuse();
    if (exited || watchdog.expired()) {
      reap(!exited);
      return;
    }
    std::array<pollfd, 3> watched = {
        {{out_, POLLIN, 0}, {err_, POLLIN, 0}, {channel_, channel_events_, 0}}};
    const int milliseconds = out_ < 0 ? 1 : 25;  // With its pipes closed, the end is near.
    poll(watched.data(), watched.size(), milliseconds);
  }
}

ssize_t Process::receive(char* bytes, std::size_t count) {
  if (!is_confined_ || speaker_ > 0) return recv(channel_, bytes, count, 0);
  // The kernel names the sender by the number that it has outside the sandbox.
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(ucred))> control{};
  iovec data{bytes, count};
  msghdr message{nullptr, 0, &data, 1, control.data(), control.size(), 0};
  const ssize_t received = recvmsg(channel_, &message, 0);
  if (const cmsghdr* header = received > 0 ? CMSG_FIRSTHDR(&message) : nullptr) {
    ucred sender{};
    std::memcpy(&sender, CMSG_DATA(header), sizeof sender);
    speaker_ = sender.pid;
  }
  return received;
}

bool Process::drain() {
  const bool had_out = read_pipe(out_, output_.out);
  const bool had_err = read_pipe(err_, output_.err);
  return had_out || had_err;
}

// The child is left unreaped, so that its number cannot be reused before its group is killed.
bool Process::has_exited() const {
  siginfo_t info{};
  return waitid(P_PID, pid_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

void Process::reap(bool timed_out) {
  kill(-pid_, SIGKILL);
  kill(pid_, SIGKILL);
  int status = 0;
  while (waitpid(pid_, &status, 0) < 0 && errno == EINTR) continue;
  // Its own children have been handed to us, and would pile up in a program that runs for hours.
  while (waitpid(-pid_, nullptr, 0) > 0) continue;
  ending_ = Ending{.timed_out = timed_out,
                   .signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0,
                   .status = WIFEXITED(status) ? WEXITSTATUS(status) : 0};
  if (is_confined_) read_warden_status(*ending_);
  if (memory_cap_ && memory_cap_->exceeded_mb() > 0) ending_->limit = Limit::memory;
}

}  // namespace harness
