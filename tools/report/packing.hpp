/// @file
/// Steps and launches as texts of numbers. A program can have hundreds of thousands of them, and
/// this is far quicker to write and read than JSON.
#pragma once

#include <string>
#include <vector>

#include "report/report.hpp"

namespace sim {

/// With the lines that the numbers refer to.
struct PackedSteps {
  std::vector<SourceLine> lines;
  std::string numbers;
};

PackedSteps pack_steps(const std::vector<Step>& steps);

/// Empty if the text is damaged. Otherwise each step refers only to steps before it.
std::vector<Step> unpack_steps(const PackedSteps& packed);

/// It has no line end in it.
std::string pack_launch(const Launch& launch);

/// Nothing if the text is damaged.
std::optional<Launch> unpack_launch(std::string_view text);

}  // namespace sim
