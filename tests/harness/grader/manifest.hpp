/// @file
/// What configuring the build found out, as far as one grader needs it.
#pragma once

#include <string>
#include <vector>

namespace harness {

struct Toolchain {
  std::string nvcc;
  std::string host_compiler;
  std::string nm;
  std::vector<std::string> nvcc_flags;
  std::vector<std::string> sim_object_flags;
  std::vector<std::string> sim_ptx_flags;
  std::vector<std::string> gpu_object_flags;
  std::string sim_library;
  std::string gpu_library;
  std::string sim_worker;
  std::string gpu_worker;
};

struct Exercise {
  std::string name;
  int points = 0;
  std::string starter;
  std::string starter_fingerprint;
  std::string solution;
  std::string task;
  std::string lesson;
};

struct Manifest {
  std::string root;
  bool werror = false;
  Toolchain toolchain;
  Exercise exercise;
};

}  // namespace harness
