#include "process/warden/usage.hpp"

#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <cstdlib>

#include "process/warden_statuses.hpp"
#include "support/process_status.hpp"

namespace process {
namespace {

namespace fs = std::filesystem;
using support::ProcessStatus;
using enum ProcessStatus::Field;

constexpr std::uint64_t bytes_for_each_file = 16 << 10;

/// A process whose first thread has ended shows its memory only through the other threads.
long long pages_in_memory(const fs::path& process, const ProcessStatus& status) {
  long long pages = status[resident_pages];
  std::error_code error;
  if (pages > 0) return pages;
  for (fs::directory_iterator thread(process / "task", error), end;
       !error && thread != end && pages == 0; thread.increment(error)) {
    pages = ProcessStatus(thread->path())[resident_pages];
  }
  return pages;
}

}  // namespace

Usage usage_of_group(pid_t first_process) {
  Usage usage;
  long long ticks = 0;
  for (const fs::directory_entry& entry : fs::directory_iterator("/proc")) {
    const auto process =
        static_cast<pid_t>(std::strtol(entry.path().filename().c_str(), nullptr, 10));
    if (process <= 0 || getpgid(process) != getpgrp()) continue;
    const ProcessStatus status(entry.path());
    ticks += status[children_user_ticks] + status[children_system_ticks];
    if (process == getpid()) continue;
    if (process != first_process) ticks += status[user_ticks] + status[system_ticks];
    usage.tasks += static_cast<int>(status[threads]);
    usage.resident_bytes += pages_in_memory(entry.path(), status) * sysconf(_SC_PAGESIZE);
    usage.is_busy = usage.is_busy || status.is_busy();
    if (usage.tasks > most_tasks) break;
  }
  usage.processor_seconds = static_cast<double>(ticks) / static_cast<double>(sysconf(_SC_CLK_TCK));
  return usage;
}

std::uint64_t disk_usage(const fs::path& folder) {
  std::uint64_t bytes = 0;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    struct stat status{};
    if (lstat(entry->path().c_str(), &status) == 0) bytes += status.st_size + bytes_for_each_file;
  }
  struct statvfs root{};
  if (getpid() == 1 && statvfs("/", &root) == 0) {
    bytes += (root.f_blocks - root.f_bfree) * root.f_frsize +
             (root.f_files - root.f_ffree) * bytes_for_each_file;
  }
  return bytes;
}

}  // namespace process
