/// @file
/// Compares one access of a warp with the records of the words that it touches, and updates them.
#pragma once

#include <unordered_map>
#include <vector>

#include "checks/race/happens_before.hpp"

namespace sim {

struct Conflict {
  unsigned lane;
  Record past;
  std::uint64_t word;
};

/// The lanes of a warp that stored to a word the same value as other threads did. Records keep
/// only two of them, yet each may read that value back.
struct AgreedStores {
  Time since = 0;
  std::unordered_map<const std::uint8_t*, Lanes> by_word;
};

Touch touch_of(const Access& access);

/// Appends to `conflicts` the races that the access is in.
void check_words(const Access& access, RecordTable& table, HappensBefore& order,
                 std::vector<Conflict>& conflicts);

}  // namespace sim
