/// @file
/// Compares one access of a warp with the records of the words that it touches, and updates them.
#pragma once

#include <vector>

#include "checks/race/happens_before.hpp"

namespace sim {

struct Conflict {
  unsigned lane;
  Record past;
  std::uint64_t word;
};

Touch touch_of(const Access& access);

/// Appends to `conflicts` the races that the access is in.
/// @param lanes those of the access's lanes that are to be looked at
void check_words(const Access& access, Lanes lanes, RecordTable& table, HappensBefore& order,
                 std::vector<Conflict>& conflicts);

}  // namespace sim
