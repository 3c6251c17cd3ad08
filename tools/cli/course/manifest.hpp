/// @file
/// What CMake found out when it configured the build. docs/harness.md describes the file.
#pragma once

#include <string>
#include <vector>

#include "system/files.hpp"

namespace cli {

struct Exercise {
  std::string name;
  std::string chapter;
  std::string title;
  int points = 0;
  std::string target;  ///< Builds `grader`.
  fs::path grader;
  fs::path starter;
  fs::path solution;
  fs::path task;
  fs::path hints;
  fs::path lesson;
};

struct Toolchain {
  std::string nvcc;
  std::string host_compiler;
  std::string sim_target;  ///< Builds `sim_library`.
  fs::path sim_library;
};

struct Manifest {
  fs::path root;
  Toolchain toolchain;
  std::vector<Exercise> exercises;  ///< In the order of the course.
};

/// @throws Error
Manifest read_manifest(const fs::path& file);

}  // namespace cli
