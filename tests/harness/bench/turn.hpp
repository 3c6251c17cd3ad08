/// @file
/// Makes graders that run side by side take turns at one thing.
#pragma once

#include <filesystem>

namespace harness {

/// Waits for an exclusive lock on the file, which the kernel releases however the process ends.
class Turn {
 public:
  explicit Turn(const std::filesystem::path& file);
  ~Turn();
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;

 private:
  explicit Turn(int descriptor) : descriptor_(descriptor) {}

  int descriptor_;
};

}  // namespace harness
