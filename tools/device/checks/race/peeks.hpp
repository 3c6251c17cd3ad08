/// @file
/// A look at a word just before an `atomicCAS` or `atomicMax` on it is only a first guess, which
/// the atomic corrects. Such loads may race with atomics. Nor does a strong load rely on any order,
/// if its line also reads words that change at any time.
#pragma once

#include <map>
#include <optional>
#include <set>

#include "checks/findings.hpp"
#include "engine/observer.hpp"

namespace sim {

class Peeks {
 public:
  /// These two are for every block and access of a kernel that has such atomics.
  static void begin_block(Block& block);
  void notice(const Access& access);
  void allow(Site site) { peeking_sites_.insert(site); }
  [[nodiscard]] bool allows(Site site) const { return peeking_sites_.contains(site); }
  /// @param read the site of its load, if that would be no race as a peek
  void note_race(Tally& tally, std::optional<Site> read);
  /// At the end of a launch, withdraws the races that were only those of peeks with atomics.
  void excuse();

 private:
  std::map<Tally*, Site> reads_against_atomics_;
  std::set<const Tally*> certain_;
  std::set<Site> peeking_sites_;
};

}  // namespace sim
