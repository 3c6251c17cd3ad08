/// @file
/// Child processes, and what they write.
#pragma once

#include <sys/types.h>

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "process/spawn.hpp"
#include "process/watchdog.hpp"

namespace process {

struct Output {
  std::string out;
  std::string err;
};

struct Captured : Ending, Output {};

/// Runs a program that we trust, on our own standard input, output and error.
/// @throws Error if it cannot be started, `Interrupted` after Ctrl-C
Ending run_attached(const Command& command);

/// Runs one with no input. Its errors come in `out` too, unless the command keeps them apart.
/// @param on_line sees each line of `out` as it comes
Captured run_captured(const Command& command,
                      const std::function<void(const std::string&)>& on_line = {});

/// A program that may misbehave. It has a channel to us and limits on its time, only the start of
/// what it writes is kept, and nothing that it starts outlives this object.
class Process {
 public:
  explicit Process(const Command& command);
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  /// Sends `message` on the channel and reads a reply of `reply_bytes`. Returns nothing if the
  /// process ends or runs out of time first, and `wait` then says which.
  std::optional<std::string> exchange(std::string_view message, std::size_t reply_bytes,
                                      const TimeLimits& limits);

  /// Closes the channel and waits for the end.
  Ending wait(const TimeLimits& limits = {});

  /// What it has written since the last call.
  Output take_output();

  /// The time that it has spent running or asleep while we waited for it.
  double seconds_spent() const { return seconds_spent_; }

 private:
  enum class Role : std::uint8_t { attached, captured, guarded };
  friend Ending run_attached(const Command& command);
  friend Captured run_captured(const Command& command,
                               const std::function<void(const std::string&)>& on_line);

  Process(const Command& command, Role role);

  /// Serves the pipes and calls `finished` until it is true or the process has ended.
  void serve(const TimeLimits& limits, const std::function<bool()>& finished);
  ssize_t receive(char* bytes, std::size_t count);
  bool drain();
  bool has_exited() const;
  void reap(bool timed_out);

  Role role_;
  pid_t pid_ = -1;
  bool is_confined_ = false;
  pid_t speaker_ = 0;  ///< The first to write on the channel: in a sandbox, the one to be timed.
  double seconds_spent_ = 0;
  int channel_ = -1;
  int out_ = -1;
  int err_ = -1;
  short channel_events_ = 0;
  bool has_moved_bulk_ = false;
  Output output_;
  std::optional<MemoryCap> memory_cap_;
  std::optional<Ending> ending_;
};

}  // namespace process
