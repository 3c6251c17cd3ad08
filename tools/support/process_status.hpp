/// @file
/// What Linux says of a process or thread. It is all in this header because the warden, which
/// runs inside the sandbox, links no library of ours.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

namespace support {

inline std::filesystem::path process_folder(pid_t process) {
  return "/proc/" + std::to_string(process);
}

/// The process, its children, and so on.
inline std::vector<pid_t> with_descendants(pid_t process) {
  std::vector<pid_t> found = {process};
  for (std::size_t at = 0; at < found.size(); ++at) {
    std::error_code gone;
    for (std::filesystem::directory_iterator thread(process_folder(found[at]) / "task", gone), end;
         !gone && thread != end; thread.increment(gone)) {
      std::ifstream children(thread->path() / "children");
      for (pid_t child = 0; children >> child;) found.push_back(child);
    }
  }
  return found;
}

class ProcessStatus {
 public:
  /// As proc(5) numbers the fields of /proc/PID/stat.
  enum class Field : std::uint8_t {
    parent = 4,
    user_ticks = 14,
    system_ticks,
    children_user_ticks,
    children_system_ticks,
    threads = 20,
    resident_pages = 24,
  };

  /// @param folder /proc/PID, or /proc/PID/task/TID
  explicit ProcessStatus(const std::filesystem::path& folder) : fields_(state_field) {
    std::ostringstream content;
    content << std::ifstream(folder / "stat").rdbuf();
    const std::string text = content.str();
    // The second field is a name of the process's own choosing, in brackets.
    std::istringstream rest(text.substr(text.rfind(')') + 1));
    fields_.insert(fields_.end(), std::istream_iterator<std::string>(rest), {});
  }

  bool is_gone() const { return fields_.size() <= static_cast<std::size_t>(Field::resident_pages); }

  /// It is running, or waits for a core or a disk.
  bool is_busy() const {
    return !is_gone() && (fields_[state_field] == "R" || fields_[state_field] == "D");
  }

  /// 0 if it has gone.
  long long operator[](Field field) const {
    return is_gone() ? 0 : std::stoll(fields_[static_cast<std::size_t>(field)]);
  }

 private:
  static constexpr std::size_t state_field = 3;

  std::vector<std::string> fields_;
};

}  // namespace support
