/// @file
/// What CMake found out when it configured the build. docs/harness.md describes the file.
#pragma once

#include <string>
#include <vector>

#include "support/files.hpp"

namespace support {

/// For each compiler and each worker of an answer, under `check` as under `grade`.
constexpr int default_memory_mb = 2048;

struct Exercise {
  std::string name;
  std::string chapter;
  std::string title;
  int points = 0;
  std::string architecture;  ///< The GPU that is simulated: "sm_75" or "sm_80".
  std::string target;        ///< Builds `grader`.
  fs::path grader;
  fs::path starter;
  std::string starter_fingerprint;
  fs::path solution;
  fs::path task;
  fs::path hints;
  fs::path lesson;
  int memory_mb = default_memory_mb;
};

/// tools/cmake/CudaToolchain.cmake says what each list of flags is for.
struct Toolchain {
  std::string nvcc;
  std::string host_compiler;
  std::string nm;
  /// What `nvcc` and `host_compiler` come down to, since either may be a wrapper.
  std::string real_nvcc;
  std::vector<std::string> real_host_programs;
  std::vector<std::string> nvcc_flags;
  std::vector<std::string> lambda_flags;
  std::vector<std::string> lean_flags;
  std::vector<std::string> sim_object_flags;
  std::vector<std::string> sim_debug_object_flags;
  std::vector<std::string> sim_ptx_flags;
  std::vector<std::string> gpu_object_flags;
  std::string sim_target;  ///< Builds `sim_library`.
  fs::path sim_library;
  fs::path sim_device;
  fs::path gpu_library;
  fs::path sim_worker;
  fs::path sim_host;  ///< Runs an answer, beside its worker.
  fs::path gpu_worker;
  fs::path warden;
};

struct Manifest {
  fs::path root;
  bool werror = false;
  Toolchain toolchain;
  std::vector<Exercise> exercises;  ///< In the order of the course.
};

/// @throws Error
Manifest read_manifest(const fs::path& file);

}  // namespace support
