#include "support/temp_folder.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/statvfs.h>

#include <cerrno>
#include <cstdint>
#include <cstdlib>
#include <cstring>

namespace support {

TempFolder::TempFolder() {
  std::error_code unusable;
  const fs::path chosen = fs::temp_directory_path(unusable);
  const fs::path parent = fs::absolute(unusable ? "/tmp" : chosen);
  std::string name = parent / "workbook-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    const std::string reason = std::strerror(errno);
    throw Error(
        fmt::format("cannot make a folder in {}: {}. Set TMPDIR to a folder that you can write to.",
                    parent.string(), reason));
  }
  path_ = name;
}

TempFolder::TempFolder(const fs::path& parent) {
  std::error_code told_below;
  fs::create_directories(parent, told_below);
  std::string name = parent / "workbook-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw cannot_write(parent);
  path_ = name;
}

void TempFolder::require_room() const {
  constexpr std::uint64_t needed_bytes = 64 << 20;
  constexpr std::uint64_t needed_files = 100;
  struct statvfs disk{};
  // Some file systems count neither blocks nor files.
  if (statvfs(path_.c_str(), &disk) == 0 &&
      ((disk.f_blocks > 0 && disk.f_bavail * disk.f_frsize < needed_bytes) ||
       (disk.f_files > 0 && disk.f_favail < needed_files))) {
    throw Error(fmt::format(
        "{} is nearly full, which may be what went wrong. Free {} MB there, or set TMPDIR to "
        "another folder, and try again.",
        path_.parent_path().string(), needed_bytes >> 20));
  }
  if (rlimit size{}; getrlimit(RLIMIT_FSIZE, &size) == 0 && size.rlim_cur < needed_bytes) {
    throw Error(
        "the size of files is limited, which may be what went wrong. Raise the limit with "
        "`ulimit -f`, and try again.");
  }
  // A quota shows only when it is met.
  replace_file(path("room"), std::string(4096, ' '));
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace support
