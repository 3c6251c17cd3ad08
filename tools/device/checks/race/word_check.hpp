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
  bool is_strong = false;  ///< Towards each other, so that by itself it is no race.
};

Touch touch_of(const Access& access);

/// Appends to `conflicts` the accesses that this one conflicts with, and is not ordered after.
/// @param lanes those of the access's lanes that are to be looked at
/// @param lists_strong whether strong conflicts are wanted too
void check_words(const Access& access, Touch touch, Lanes lanes, RecordTable& table,
                 HappensBefore& order, std::vector<Conflict>& conflicts, bool lists_strong = false);

}  // namespace sim
