/// @file
/// Reading what nvcc, ptxas and the host compiler print.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "report/report.hpp"

namespace compile {

struct Diagnostic {
  sim::SourceLine where;
  bool is_error = false;
  std::string text;
  std::optional<sim::SourceLine> reached_from{};  ///< The user's line, if `where` is in a template.
};

/// @param source is blamed for a message that names no file of its own
std::vector<Diagnostic> parse_diagnostics(std::string_view output, const std::string& source);

struct Need {
  std::string feature;
  std::string architecture;
};

/// What an error asks for, if all that is wrong is that the GPU is too old.
std::optional<Need> newer_gpu_needed(const Diagnostic& error);

}  // namespace compile
