/// @file
/// A new folder in TMPDIR that goes away with its owner.
#pragma once

#include "support/files.hpp"

namespace support {

class TempFolder {
 public:
  /// @throws Error
  TempFolder();
  /// In `parent` instead, which is made if need be. @throws Error
  explicit TempFolder(const fs::path& parent);
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  const fs::path& path() const { return path_; }
  fs::path path(const fs::path& name) const { return path_ / name; }

  /// A program that could not write its files can fail in any way at all. So call this before a
  /// failure is blamed on the code that was compiled or run here.
  /// @throws Error if there is so little room that the machine may be at fault
  void require_room() const;

 private:
  fs::path path_;
};

}  // namespace support
