/// @file
/// NVIDIA's debugging tools, and how each is started.
#pragma once

#include <string>
#include <vector>

#include "system/files.hpp"

namespace cli {

struct GpuTool {
  std::string name;  ///< As given to `--tool`.
  std::string program;
  std::string package;               ///< On conda-forge.
  std::vector<std::string> options;  ///< Before the user's own.
  std::vector<std::string> lead_in;  ///< Between those and the program under test.
  bool is_profiler = false;
};

/// @throws Error with the nearest match
GpuTool gpu_tool_named(const std::string& name);

/// The whole command line. The tool is looked for beside nvcc, and then on `PATH`.
/// @throws Error if it is not installed
std::vector<std::string> under_gpu_tool(const GpuTool& tool, const fs::path& nvcc,
                                        const std::vector<std::string>& tool_arguments,
                                        const std::vector<std::string>& program);

}  // namespace cli
