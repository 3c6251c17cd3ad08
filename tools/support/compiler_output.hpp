/// @file
/// Reading what nvcc, ptxas and the host compiler print.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "report/report.hpp"
#include "support/files.hpp"

namespace support {

struct Diagnostic {
  sim::SourceLine where;
  bool is_error = false;
  std::string text;
  std::optional<sim::SourceLine> reached_from{};  ///< The user's line, if `where` is in a template.
};

/// @param source is blamed for a message that names no file of its own
std::vector<Diagnostic> parse_diagnostics(std::string_view output, const fs::path& source);

/// The feature that an error is about, if all that is wrong is that sm_75 lacks it; otherwise "".
std::string feature_of_newer_gpu(const Diagnostic& error);
/// Whether there is such a feature, and sm_80 has it.
bool needs_only_sm_80(const Diagnostic& error);

}  // namespace support
