#include "system/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstdint>
#include <thread>
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/interrupt.hpp"

namespace cli {

fs::path existing_source(const fs::path& path) {
  std::error_code ignored;
  const char* problem = nullptr;
  if (!fs::exists(path, ignored)) {
    problem = "does not exist";
  } else if (!fs::is_regular_file(path, ignored)) {
    problem = "is not a file";
  } else if (access(path.c_str(), R_OK) != 0) {
    problem = "cannot be read";
  }
  if (problem != nullptr) {
    throw support::Error(
        fmt::format("{} {}. Give the path of a .cu file.", path.string(), problem));
  }
  // Only the folder is resolved: a link keeps the name by which the user knows it.
  return fs::canonical(fs::absolute(path).parent_path()) / path.filename();
}

std::string digest(std::string_view content) {
  std::uint64_t hash = 0xcbf29ce484222325;  // 64-bit FNV-1a
  for (const char byte : content) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return fmt::format("{:016x}", hash);
}

FileVersion version_of(const fs::path& file) {
  struct stat status{};
  if (stat(file.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return {};
  return {support::read_file(file),
          {status.st_mtim.tv_sec, status.st_mtim.tv_nsec, status.st_ctim.tv_sec,
           status.st_ctim.tv_nsec}};
}

FileLock::FileLock(const fs::path& path, const std::function<void()>& on_wait)
    : file_{open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666)} {
  if (file_.number < 0) throw support::cannot_write(path);
  // Any other failure means a file system without locks, where going on beats refusing to work.
  for (bool first = true; flock(file_.number, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
       first = false) {
    if (first && on_wait) on_wait();
    support::stop_if_interrupted();
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
}

FileLock::Descriptor::~Descriptor() {
  if (number >= 0) close(number);
}

}  // namespace cli
