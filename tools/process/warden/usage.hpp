/// @file
/// What the warden's command is using. It cannot leave the warden's process group.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <filesystem>

namespace process {

struct Usage {
  int tasks = 0;
  std::uint64_t resident_bytes = 0;
  /// Of all but the command's first process, which its grader times.
  double processor_seconds = 0;
  bool is_busy = false;  ///< Some process is running, or waits for a core or a disk.
};

/// Stops counting once there are too many tasks, so that a flood of them is ended quickly.
Usage usage_of_group(pid_t first_process);

/// The bytes of the files below `folder`, and of the sandbox's own file system if there is one.
/// An empty file counts too.
std::uint64_t disk_usage(const std::filesystem::path& folder);

}  // namespace process
