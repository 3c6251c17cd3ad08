/// @file
/// Reading, writing, locking and naming files.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace cli {

namespace fs = std::filesystem;

/// The whole file, or nothing if it cannot be read.
std::optional<std::string> read_file(const fs::path& path);

/// Writes in place, so `path` may also be a pipe or a device. @throws Error
void write_file(const fs::path& path, std::string_view content);

/// A reader sees the old content or the new, even if we are killed half-way. @throws Error
void replace_file(const fs::path& path, std::string_view content);

/// The path as the user would type it: relative if it is below the current folder.
std::string shown_path(const fs::path& path);

/// The absolute path of a source file that the user named. @throws Error if it cannot be read
fs::path existing_source(const fs::path& path);

/// A fingerprint that tells whether content has changed. It is no defence against forgery.
std::string digest(std::string_view content);

/// A new folder that is removed with all that is in it.
class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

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

}  // namespace cli
