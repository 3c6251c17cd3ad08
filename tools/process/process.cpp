#include "process/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <system_error>
#include <utility>

#include "process/channel.hpp"
#include "support/interrupt.hpp"

namespace process {
namespace {

constexpr std::size_t kept_output_bytes = 1 << 20;
constexpr std::size_t pipe_bytes = 1 << 16;
constexpr ssize_t bulk_bytes = 1 << 14;  // A trickle must not keep a sleeping process alive.

void check_call(int result, const char* what) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), what);
}

void close_descriptor(int& descriptor) {
  if (descriptor >= 0) close(descriptor);
  descriptor = -1;
}

/// Reads once without blocking, and says whether there was anything.
bool read_pipe(int& descriptor, std::string& kept, std::size_t most) {
  if (descriptor < 0) return false;
  std::array<char, pipe_bytes> chunk;
  const ssize_t count = read(descriptor, chunk.data(), chunk.size());
  if (count == 0) close_descriptor(descriptor);
  if (count <= 0) return false;
  kept.append(chunk.data(), std::min<std::size_t>(count, most - kept.size()));
  return true;
}

/// The child's ends of its pipes, which we close once it has them.
struct ChildsEnds {
  ChildsEnds() = default;
  ChildsEnds(const ChildsEnds&) = delete;
  ChildsEnds& operator=(const ChildsEnds&) = delete;
  ~ChildsEnds() {
    for (const auto& [number, descriptor] : by_number) close(descriptor);
  }

  /// Returns our end.
  int add(int number) {
    std::array<int, 2> ends{};
    check_call(number == channel_descriptor
                   ? socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data())
                   : pipe2(ends.data(), O_CLOEXEC),
               "cannot make a pipe");
    by_number[number] = ends[1];
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    return ends[0];
  }

  std::map<int, int> by_number;
};

void read_warden_status(Ending& ending) {
  const int status = ending.status;
  if (status >= first_limit_status && status <= last_limit_status) {
    ending.limit = static_cast<Limit>(status);
  } else if (status > signal_status && status <= last_signal_status) {
    ending.signal = status - signal_status;
  }
}

}  // namespace

Ending run_attached(const Command& command) {
  return Process(command, Process::Role::attached).wait();
}

Captured run_captured(const Command& command,
                      const std::function<void(const std::string&)>& on_line) {
  Process child(command, Process::Role::captured);
  const std::string& text = child.output_.out;
  std::size_t start = 0;
  const auto show_lines = [&] {
    for (std::size_t end = 0; on_line && (end = text.find('\n', start)) != std::string::npos;
         start = end + 1) {
      on_line(text.substr(start, end - start));
    }
    return false;
  };
  child.serve({}, show_lines);
  while (child.drain()) continue;
  show_lines();
  return {child.wait(), child.take_output()};
}

Process::Process(const Command& command) : Process(command, Role::guarded) {}

Process::Process(const Command& command, Role role)
    : role_(role), is_confined_(command.is_confined) {
  const bool is_guarded = role == Role::guarded;
  ChildsEnds ends;
  if (role != Role::attached) {
    ends.by_number[STDIN_FILENO] = open("/dev/null", O_RDONLY | O_CLOEXEC);
    out_ = ends.add(STDOUT_FILENO);
    if (is_guarded || command.keeps_errors_apart) {
      err_ = ends.add(STDERR_FILENO);
    } else {
      ends.by_number[STDERR_FILENO] = fcntl(ends.by_number[STDOUT_FILENO], F_DUPFD_CLOEXEC, 0);
    }
  } else if (command.prints_to_errors) {
    ends.by_number[STDOUT_FILENO] = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
  }
  if (is_guarded) channel_ = ends.add(channel_descriptor);
  if (is_confined_) {
    const int on = 1;
    check_call(setsockopt(channel_, SOL_SOCKET, SO_PASSCRED, &on, sizeof on),
               "cannot set a socket up");
  }
  pid_ = spawn(command, {ends.by_number, is_guarded, is_guarded});
  if (!is_confined_) memory_cap_.emplace(pid_, command.memory_limit);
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
  std::optional<Watchdog> watchdog;
  // The child's exit ends the loop, and not a pipe's: a stray grandchild may hold that open.
  while (!ending_) {
    // Look first, so that what it sent just before it ended is still read.
    const bool exited = has_exited();
    // A child that died of the same Ctrl-C must not be taken for a crash.
    support::stop_if_interrupted();
    drain();
    if (finished()) return;
    // Not before there is something to wait for, since it has to look at every process.
    if (role_ == Role::guarded && !watchdog)
      watchdog.emplace(speaker_ > 0 ? speaker_ : pid_, limits, seconds_spent_);
    if (watchdog && std::exchange(has_moved_bulk_, false)) watchdog->excuse();
    if (exited || (watchdog && watchdog->expired())) {
      reap(!exited);
      return;
    }
    std::array<pollfd, 3> watched = {
        {{out_, POLLIN, 0}, {err_, POLLIN, 0}, {channel_, channel_events_, 0}}};
    // With its pipes closed, the end is near.
    const int milliseconds = role_ == Role::attached ? 5 : out_ < 0 ? 1 : 25;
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
  const std::size_t most = role_ == Role::guarded ? kept_output_bytes : SIZE_MAX;
  const bool had_out = read_pipe(out_, output_.out, most);
  const bool had_err = read_pipe(err_, output_.err, most);
  return had_out || had_err;
}

// The child is left unreaped, so that its number cannot be reused before its group is killed.
bool Process::has_exited() const {
  siginfo_t info{};
  return waitid(P_PID, pid_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

void Process::reap(bool timed_out) {
  if (role_ == Role::guarded) kill(-pid_, SIGKILL);
  kill(pid_, SIGKILL);
  int status = 0;
  while (waitpid(pid_, &status, 0) < 0 && errno == EINTR) continue;
  // Its own children have been handed to us, and would pile up in a program that runs for hours.
  while (waitpid(-pid_, nullptr, 0) > 0) continue;
  ending_ = ending_from(status);
  ending_->timed_out = timed_out;
  if (is_confined_ && ending_->signal == 0) read_warden_status(*ending_);
  if (memory_cap_) ending_->exceeded_mb = memory_cap_->exceeded_mb();
  if (ending_->exceeded_mb > 0) ending_->limit = Limit::memory;
}

}  // namespace process
