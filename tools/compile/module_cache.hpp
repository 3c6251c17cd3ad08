/// @file
/// Keeps the last module built from each file, so that an unchanged file is not compiled again.
#pragma once

#include <ctime>
#include <string>

#include "compile/answer.hpp"

namespace compile {

/// A stale module would be a wrong mark, so nothing rests on a hash: an entry holds the source and
/// the command in full, and the size and times of every header and tool. A cache that cannot be
/// read or written only costs time.
class ModuleCache {
 public:
  /// Make it before compiling, so that a save during the compile is noticed.
  ModuleCache(const harness::Manifest& manifest, const Job& job);

  /// Writes the module's files, if there is an entry and it is still right. Even a stale one says
  /// whether the file had lambdas, which saves finding that out again.
  bool restore(Module& module) const;
  void keep(const Module& module, const support::TempFolder& scratch) const;

 private:
  std::string source_;
  std::string source_stamp_;
  std::timespec start_{};
  std::string key_;
  std::filesystem::path entry_;  ///< Empty if this job is not cached.
};

}  // namespace compile
