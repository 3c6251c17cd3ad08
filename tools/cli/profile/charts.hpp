/// @file
/// The charts of a profile's page, as SVG that takes its colours from the page.
#pragma once

#include "profile/profiled.hpp"

namespace cli {

/// "" for a launch that does no arithmetic on floats, or moves nothing.
std::string roofline_svg(const sim::Estimate& launch, const sim::Peaks& peaks);
std::string occupancy_svg(const sim::Estimate& launch);
/// "" if there are no times.
std::string timeline_svg(const sim::Profile& profile);

}  // namespace cli
