/// @file
/// Noticing that a file has been saved.
#pragma once

#include <chrono>

#include "system/files.hpp"

namespace cli {

/// Reads the file again and again, which works however an editor saves and on any file system.
/// inotify, where it works, only adds that a writer has yet to finish.
class SaveWatcher {
 public:
  using Clock = std::chrono::steady_clock;

  explicit SaveWatcher(fs::path file);
  SaveWatcher(const SaveWatcher&) = delete;
  SaveWatcher& operator=(const SaveWatcher&) = delete;
  ~SaveWatcher();

  /// Whether the file has changed since the last look.
  bool look(Clock::time_point now);

  /// Whether the latest save seems to be complete.
  bool is_settled() const;

  const FileVersion& version() const { return version_; }

 private:
  void read_events();

  fs::path file_;
  int events_;
  bool being_written_ = false;
  FileVersion version_;
  Clock::time_point changed_;
  Clock::time_point looked_;
  Clock::duration rest_{};
};

}  // namespace cli
