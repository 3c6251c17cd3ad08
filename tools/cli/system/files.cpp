#include "system/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <sstream>
#include <thread>

#include "system/error.hpp"
#include "system/interrupt.hpp"

namespace cli {
namespace {

Error cannot_write(const fs::path& path) {
  const std::string reason = std::strerror(errno);
  return Error(fmt::format("cannot write {}: {}. Check the folder, its permissions and free space.",
                           shown_path(path), reason));
}

void write_content(const fs::path& path, std::string_view content, bool to_disk) {
  std::FILE* file = std::fopen(path.c_str(), "we");
  if (file == nullptr) throw cannot_write(path);
  const bool written = std::fwrite(content.data(), 1, content.size(), file) == content.size() &&
                       std::fflush(file) == 0 && (!to_disk || fsync(fileno(file)) == 0);
  if (std::fclose(file) != 0 || !written) throw cannot_write(path);
}

}  // namespace

std::optional<std::string> read_file(const fs::path& path) {
  std::error_code ignored;
  const std::ifstream file(path, std::ios::binary);
  if (!file || fs::is_directory(path, ignored)) return std::nullopt;
  std::ostringstream content;
  content << file.rdbuf();
  return content.str();
}

void write_file(const fs::path& path, std::string_view content) {
  write_content(path, content, /*to_disk=*/false);
}

void replace_file(const fs::path& path, std::string_view content) {
  const fs::path draft = fmt::format("{}.{}.new", path.string(), getpid());
  try {
    write_content(draft, content, /*to_disk=*/true);
    if (std::rename(draft.c_str(), path.c_str()) != 0) throw cannot_write(path);
  } catch (const Error&) {
    std::remove(draft.c_str());
    throw;
  }
}

std::string shown_path(const fs::path& path) {
  std::error_code ignored;
  const fs::path relative = path.lexically_relative(fs::current_path(ignored));
  return relative.empty() || *relative.begin() == ".." ? path.string() : relative.string();
}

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
    throw Error(fmt::format("{} {}. Give the path of a .cu file.", path.string(), problem));
  }
  // Only the folder is resolved: a link keeps the name by which the user knows it.
  return fs::canonical(fs::absolute(path).parent_path()) / path.filename();
}

std::string digest(std::string_view content) {
  std::uint64_t hash = 0xcbf29ce484222325;  // 64-bit FNV-1a
  for (const char byte : content) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return fmt::format("{:016x}", hash);
}

TempFolder::TempFolder() {
  std::error_code unusable;
  const fs::path parent = fs::temp_directory_path(unusable);
  std::string name = fs::absolute(unusable ? "/tmp" : parent) / "workbook-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw cannot_write(name);
  path_ = name;
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

FileLock::FileLock(const fs::path& path, const std::function<void()>& on_wait)
    : file_{open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666)} {
  if (file_.number < 0) throw cannot_write(path);
  // Any other failure means a file system without locks, where going on beats refusing to work.
  for (bool first = true; flock(file_.number, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
       first = false) {
    if (first && on_wait) on_wait();
    stop_if_interrupted();
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
}

FileLock::Descriptor::~Descriptor() {
  if (number >= 0) close(number);
}

}  // namespace cli
