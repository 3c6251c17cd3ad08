/// @file
/// Making findings of what nvcc, ptxas and the host compiler print.
#pragma once

#include <string_view>
#include <vector>

#include "report/report.hpp"
#include "system/files.hpp"

namespace cli {

struct CompilerMessages {
  /// Of the kind `compile-error`, or `unsupported` if every one of them only means that the program
  /// needs something that the simulator lacks.
  std::vector<sim::Finding> errors;
  std::vector<sim::Finding> warnings;
};

/// @param source is blamed for a message that names no file of its own
CompilerMessages read_compiler_messages(std::string_view output, const fs::path& source);

}  // namespace cli
