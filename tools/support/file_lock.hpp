/// @file
/// Makes programs that run side by side take turns.
#pragma once

#include <functional>

#include "support/files.hpp"

namespace support {

/// An exclusive flock(2), which the kernel releases however the process ends.
class FileLock {
 public:
  /// @param on_wait called once if another process holds the lock
  explicit FileLock(const fs::path& path, const std::function<void()>& on_wait = {});
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

 private:
  struct Descriptor {
    int number;
    ~Descriptor();
  } file_;
};

}  // namespace support
