/// @file
/// Running other programs. No shell is involved, so arguments need no quoting.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "support/memory_cap.hpp"
#include "support/report_file.hpp"

namespace cli {

struct Command {
  std::vector<std::string> arguments;                ///< The first is looked for on `PATH`.
  std::map<std::string, std::string> environment{};  ///< Added to our own.
  bool keeps_errors_apart = false;                   ///< See `Captured`.
  std::string folder{};                              ///< Where it runs, if not where we do.
  support::MemoryCap::Limit memory_limit{};
  const support::ReportFile* report = nullptr;  ///< For a device to write to.
};

/// How a process ended.
struct Ending {
  int status = 0;                 ///< As a shell gives it: the exit status, or 128 plus the signal.
  int signal = 0;                 ///< The signal that killed it, if any.
  std::uint64_t exceeded_mb = 0;  ///< The memory limit, if it was killed for passing that.
};

struct Captured : Ending {
  std::string output;    ///< Standard output and standard error, as they came.
  std::string errors{};  ///< Standard error instead, if the command keeps that apart.
};

/// Runs a program on our own standard input, output and error.
/// @throws Error if it cannot be started, `Interrupted` after Ctrl-C
Ending run_attached(const Command& command);

/// Replaces this program with another, whose path is the first argument. @throws Error
[[noreturn]] void become(std::vector<std::string> arguments);

/// Runs a program with no input, and collects what it writes.
/// @param on_line sees each line as it comes
/// @throws Error if it cannot be started, `Interrupted` after Ctrl-C
Captured run_captured(const Command& command,
                      const std::function<void(const std::string&)>& on_line = {});

}  // namespace cli
