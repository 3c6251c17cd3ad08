/// @file
/// A child process with bounded output and time, which never outlives its owner.
#pragma once

#include <sys/types.h>

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "process/channel.hpp"
#include "process/warden_statuses.hpp"
#include "process/watchdog.hpp"
#include "support/memory_cap.hpp"

namespace harness {

struct Command {
  std::vector<std::string> words;
  /// Changes to the parent's environment. An empty value removes the variable.
  std::vector<std::pair<std::string, std::string>> environment = {};
  std::string folder = {};  ///< To run in; the parent's if empty.
  /// It is the warden's, and inherits no environment.
  bool is_confined = false;
  std::uint64_t memory_mb = 0;  ///< 0 for no limit. A warden has its own.
  int report = -1;              ///< Becomes `report_descriptor`.
};

/// How a process ended.
struct Ending {
  bool timed_out = false;
  int signal = 0;
  int status = 0;
  Limit limit = Limit::none;  ///< For which it was stopped.

  bool succeeded() const { return !timed_out && signal == 0 && status == 0; }
};

/// The start of what a process wrote; the rest of a flood is dropped.
struct Output {
  std::string out;
  std::string err;
};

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
  /// Serves the pipes and calls `finished` until it is true or the process has ended.
  void serve(const TimeLimits& limits, const std::function<bool()>& finished);
  ssize_t receive(char* bytes, std::size_t count);
  bool drain();
  bool has_exited() const;
  void reap(bool timed_out);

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
  std::optional<support::MemoryCap> memory_cap_;
  std::optional<Ending> ending_;
};

}  // namespace harness
