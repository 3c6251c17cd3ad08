/// @file
/// Findings as text for a terminal.
#pragma once

#include <string>

#include "report/report.hpp"

namespace sim {

/// The text of a source line without its indentation, or "" if it cannot be read.
std::string source_text(const SourceLine& where);

/// From now on no other file is read, whatever a finding names.
void quote_only_from(const std::string& file);

/// `file:line: title`, the source line or lines, the message and the usual cause. Files below the
/// folder `root` are named relative to it.
std::string render(const Finding& finding, const std::string& root);

}  // namespace sim
