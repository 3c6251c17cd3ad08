#include "system/files.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdint>

#include "support/error.hpp"
#include "support/files.hpp"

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

}  // namespace cli
