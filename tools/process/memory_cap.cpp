#include "process/memory_cap.hpp"

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <csignal>
#include <fstream>
#include <mutex>
#include <vector>

#include "support/files.hpp"
#include "support/process_status.hpp"
#include "support/text.hpp"

namespace process {
namespace {

/// What is swapped out counts too, or a machine that swaps would never reach the limit.
std::uint64_t megabytes_used_by(const std::vector<pid_t>& processes) {
  std::uint64_t kilobytes = 0;
  for (const pid_t process : processes) {
    std::ifstream status(support::process_folder(process) / "status");
    for (std::string line; std::getline(status, line);) {
      if (line.starts_with("VmRSS:") || line.starts_with("VmSwap:")) {
        kilobytes += std::stoull(line.substr(line.find(':') + 1));
      }
    }
  }
  return kilobytes >> 10;
}

}  // namespace

std::uint64_t machine_memory_mb() {
  std::uint64_t bytes = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  for (const std::string& line :
       support::split_lines(support::read_file("/proc/self/cgroup").value_or(""))) {
    if (!line.starts_with("0::/")) continue;
    for (support::fs::path group = line.substr(3);; group = group.parent_path()) {
      std::ifstream limit("/sys/fs/cgroup" + (group / "memory.max").string());
      if (std::uint64_t most = 0; limit >> most) bytes = std::min(bytes, most);
      if (!group.has_relative_path()) break;
    }
  }
  return bytes >> 20;
}

MemoryCap::MemoryCap(pid_t child, const Limit& limit) {
  if (!limit) return;
  watcher_ = std::jthread([=, this](const std::stop_token& stop) { watch(stop, child, limit); });
}

void MemoryCap::watch(const std::stop_token& stop, pid_t child, const Limit& limit) {
  constexpr std::chrono::milliseconds period(20);
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any alarm;
  std::uint64_t most = limit();
  while (!alarm.wait_for(lock, stop, period, [&] { return stop.stop_requested(); })) {
    // Once it has been reaped, its number may be another's.
    if (support::ProcessStatus(
            support::process_folder(child))[support::ProcessStatus::Field::parent] != getpid())
      return;
    const std::vector<pid_t> processes = support::with_descendants(child);
    const std::uint64_t used = megabytes_used_by(processes);
    if (used > most) most = limit();
    if (used <= most) continue;
    exceeded_mb_ = most;
    for (const pid_t process : processes) kill(process, SIGKILL);
    return;
  }
}

}  // namespace process
