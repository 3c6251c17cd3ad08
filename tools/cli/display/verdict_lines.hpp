/// @file
/// A grader's text, as a terminal shows it.
#pragma once

#include <string>
#include <string_view>

#include "course/grader.hpp"
#include "system/layout.hpp"
#include "system/style.hpp"

namespace cli {

/// @param status as in the JSON, or "" for no verdict
Style style_of_status(support::Status status);

/// Whether the line starts a finding: "file:line: title".
bool starts_finding(std::string_view line);

/// Wrapped to the width, with the headline and the findings picked out.
TextLines verdict_lines(const Verdict& verdict, int width, const Painter& paint);

}  // namespace cli
