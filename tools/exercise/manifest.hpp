/// @file
/// The manifest, as far as one grader needs it.
#pragma once

#include <filesystem>
#include <string>

#include "support/manifest.hpp"

namespace harness {

using support::Exercise;
using support::Toolchain;

struct Manifest {
  std::filesystem::path root;
  bool werror = false;
  Toolchain toolchain;
  Exercise exercise;

  /// This exercise's own folder, in the build folder, for one kind of file.
  std::filesystem::path outputs(const char* kind) const {
    return exercise.build_folder() / kind / exercise.name;
  }
};

/// Throws unless the file lists the exercise.
Manifest read_manifest(const std::filesystem::path& file, const std::string& exercise);

}  // namespace harness
