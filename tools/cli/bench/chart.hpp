/// @file
/// Speeds as a bar chart.
#pragma once

#include <string>
#include <vector>

#include "bench/panels.hpp"

namespace cli {

/// An SVG document. Each panel has its own scale, which starts at 0.
std::string chart_svg(const std::vector<Panel>& panels, const std::string& card);

}  // namespace cli
