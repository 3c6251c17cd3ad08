/// @file
/// A launch's figures as people read them, under the names that Nsight Compute gives them.
#pragma once

#include <string>
#include <vector>

#include "profile/profiled.hpp"

namespace cli {

struct Metric {
  std::string name;
  std::string value;
};

std::vector<Metric> metrics_of(const sim::Estimate& launch, const sim::Card& card);

/// With three digits and a unit: "152 us", "1.84 ms".
std::string shown_time(double microseconds);
/// With three digits and a prefix: "134 M". A unit may follow at once.
std::string shown_count(double count);
/// "tile<<<(128, 256), (32, 8)>>>".
std::string shown_launch(const sim::Estimate& launch);

/// Says that times are estimates, and how good they are; or why there are none.
std::string accuracy_note(const sim::Card& card);
/// The medal, and what the next one takes. "" if there is no solution to compare with.
std::string medal_note(const Profiled& profiled);

/// Of all a run's launches, those that take most time, in the order of their first launch.
std::vector<std::size_t> main_launches(const ProfiledRun& run, std::size_t most);
/// Of time if the card has times, and otherwise of instructions.
double share_of(const sim::LineCost& line, const sim::Estimate& launch);

}  // namespace cli
