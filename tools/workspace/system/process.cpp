#include "system/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <optional>

#include "support/error.hpp"
#include "support/interrupt.hpp"

namespace cli {
namespace {

constexpr int poll_milliseconds = 5;
constexpr int childs_report = 99;  // Clear of the descriptors that a shell passes on.

class Pipe {
 public:
  Pipe() {
    if (pipe2(ends_.data(), O_CLOEXEC) != 0) {
      throw support::Error(fmt::format("cannot make a pipe: {}.", std::strerror(errno)));
    }
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() {
    for (const int end : ends_) close(end);
  }

  int write_end() const { return ends_[1]; }

  /// Appends what arrives within the time, and says whether anything did.
  bool read_into(std::string& text, int milliseconds) const {
    pollfd request{ends_[0], POLLIN, 0};
    if (poll(&request, 1, milliseconds) <= 0) return false;
    std::array<char, 65536> buffer{};
    const ssize_t size = read(ends_[0], buffer.data(), buffer.size());
    if (size > 0) text.append(buffer.data(), size);
    return size > 0;
  }

 private:
  std::array<int, 2> ends_{};
};

std::vector<char*> null_terminated(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

std::vector<std::string> environment_of(const Command& command) {
  std::map<std::string, std::string> changes = command.environment;
  if (command.report != nullptr) changes[support::report_variable] = std::to_string(childs_report);
  std::vector<std::string> entries;
  for (char** inherited = environ; *inherited != nullptr; ++inherited) {
    const std::string entry = *inherited;
    if (!changes.contains(entry.substr(0, entry.find('=')))) entries.push_back(entry);
  }
  for (const auto& [name, value] : changes) entries.push_back(name + '=' + value);
  return entries;
}

pid_t spawn(const Command& command, const Pipe* output, const Pipe* errors) {
  support::stop_if_interrupted();
  std::fflush(nullptr);
  std::vector<std::string> arguments = command.arguments;
  std::vector<std::string> environment = environment_of(command);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (output != nullptr) {
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, output->write_end(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors->write_end(), STDERR_FILENO);
  }
  if (command.report != nullptr) {
    posix_spawn_file_actions_adddup2(&actions, command.report->descriptor(), childs_report);
  }
  if (!command.folder.empty()) {
    posix_spawn_file_actions_addchdir_np(&actions, command.folder.c_str());
  }
  pid_t child = 0;
  const int failure =
      posix_spawnp(&child, arguments.front().c_str(), &actions, nullptr,
                   null_terminated(arguments).data(), null_terminated(environment).data());
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) {
    throw support::Error(
        fmt::format("cannot start {}: {}. If the toolchain has changed, remove "
                    ".workbook/build and try again.",
                    arguments.front(), std::strerror(failure)));
  }
  return child;
}

std::optional<Ending> ending_of(pid_t child, const support::MemoryCap& cap) {
  int status = 0;
  const pid_t ended = waitpid(child, &status, WNOHANG);
  const int failure = errno;
  // A child that died of the same Ctrl-C must not be taken for a crash.
  support::stop_if_interrupted();
  if (ended < 0)
    throw support::Error(fmt::format("lost track of a process: {}.", std::strerror(failure)));
  if (ended == 0) return std::nullopt;
  if (WIFSIGNALED(status))
    return Ending{128 + WTERMSIG(status), WTERMSIG(status), cap.exceeded_mb()};
  return Ending{WEXITSTATUS(status), 0, cap.exceeded_mb()};
}

}  // namespace

Ending run_attached(const Command& command) {
  const pid_t child = spawn(command, nullptr, nullptr);
  const support::MemoryCap cap(child, command.memory_limit);
  while (true) {
    if (const auto ending = ending_of(child, cap)) return *ending;
    poll(nullptr, 0, poll_milliseconds);
  }
}

void become(std::vector<std::string> arguments) {
  std::fflush(nullptr);
  execv(arguments.front().c_str(), null_terminated(arguments).data());
  throw support::Error(
      fmt::format("cannot start {}: {}.", arguments.front(), std::strerror(errno)));
}

Captured run_captured(const Command& command,
                      const std::function<void(const std::string&)>& on_line) {
  const Pipe pipe;
  const Pipe error_pipe;
  const pid_t child = spawn(command, &pipe, command.keeps_errors_apart ? &error_pipe : &pipe);
  const support::MemoryCap cap(child, command.memory_limit);
  std::string output;
  std::string errors;
  std::size_t line_start = 0;
  std::optional<Ending> ending;
  // The child's exit ends the loop, not the pipe's: a stray grandchild may hold that open.
  while (error_pipe.read_into(errors, 0) ||
         pipe.read_into(output, ending ? 0 : poll_milliseconds) || !ending) {
    while (on_line && output.find('\n', line_start) != std::string::npos) {
      const std::size_t line_end = output.find('\n', line_start);
      on_line(output.substr(line_start, line_end - line_start));
      line_start = line_end + 1;
    }
    support::stop_if_interrupted();
    if (!ending) ending = ending_of(child, cap);
  }
  return {*ending, output, errors};
}

}  // namespace cli
