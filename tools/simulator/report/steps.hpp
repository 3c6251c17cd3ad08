/// @file
/// The compact form that steps have in the report stream.
#pragma once

#include <string>
#include <vector>

#include "report/report.hpp"

namespace sim {

/// Steps as a text of numbers, and the lines that it refers to. A program can have tens of
/// thousands of steps, and this is much quicker to read than an object for each.
struct PackedSteps {
  std::vector<SourceLine> lines;
  std::string numbers;
};

PackedSteps pack_steps(const std::vector<Step>& steps);

/// Empty if the text is damaged. Otherwise each step refers only to steps before it.
std::vector<Step> unpack_steps(const PackedSteps& packed);

}  // namespace sim
