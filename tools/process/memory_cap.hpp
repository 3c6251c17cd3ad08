/// @file
/// Kills a child process that takes too much memory, before the machine suffers.
#pragma once

#include <sys/types.h>

#include <atomic>
#include <cstdint>
#include <functional>
#include <thread>

namespace process {

/// The memory of this machine, or of the container or job that we are in if that has less.
std::uint64_t machine_memory_mb();

/// It counts the pages that the child and its descendants really use. An `rlimit` would count what
/// they have only reserved, as the simulator does on a large scale, and cgroups need root. It looks
/// from a thread of its own, so a child is held to it even while we wait for another.
class MemoryCap {
 public:
  /// In megabytes. It is asked again before the child is killed, and may have grown.
  using Limit = std::function<std::uint64_t()>;

  /// With no limit it does nothing.
  MemoryCap(pid_t child, const Limit& limit);

  /// The limit for which the child was killed, or 0.
  std::uint64_t exceeded_mb() const { return exceeded_mb_; }

 private:
  void watch(const std::stop_token& stop, pid_t child, const Limit& limit);

  std::atomic<std::uint64_t> exceeded_mb_ = 0;
  std::jthread watcher_;
};

}  // namespace process
