/// @file
/// A look at a word just before an `atomicCAS` or `atomicMax` on it is only a first guess, which
/// the atomic corrects. Such loads may race with atomics.
#pragma once

#include <map>
#include <set>

#include "checks/findings.hpp"
#include "checks/race/records.hpp"

namespace sim {

class Peeks {
 public:
  /// These two are for every block and access of a kernel that has such atomics.
  static void begin_block(Block& block);
  void notice(const Access& access);
  void note_race(Tally& tally, const Access& access, Record past, bool is_same_launch);
  /// At the end of a launch, withdraws the races that were only those of peeks with atomics.
  void excuse();

 private:
  std::map<Tally*, Site> reads_against_atomics_;
  std::set<const Tally*> certain_;
  std::set<Site> peeking_sites_;
};

}  // namespace sim
