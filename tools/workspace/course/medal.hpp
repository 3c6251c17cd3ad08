/// @file
/// How close an answer's estimated time is to the solution's. A medal never changes points.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace cli {

enum class Medal : std::uint8_t { none, bronze, silver, gold };

inline constexpr std::array<std::string_view, 4> medal_names{"", "bronze", "silver", "gold"};
/// For each medal, how many times as long as the solution an answer may take. Gold's margin is
/// wider than the estimates' usual error.
inline constexpr std::array<double, 4> medal_limits{0, 2.5, 1.5, 1.15};

constexpr std::string_view name_of(Medal medal) { return medal_names.at(static_cast<int>(medal)); }

constexpr Medal medal_named(std::string_view name) {
  for (const Medal medal : {Medal::gold, Medal::silver, Medal::bronze}) {
    if (name_of(medal) == name) return medal;
  }
  return Medal::none;
}

/// @param slowdown 0 if it is not known
constexpr Medal medal_for(double slowdown) {
  for (const Medal medal : {Medal::gold, Medal::silver, Medal::bronze}) {
    if (slowdown > 0 && slowdown <= medal_limits.at(static_cast<int>(medal))) return medal;
  }
  return Medal::none;
}

}  // namespace cli
