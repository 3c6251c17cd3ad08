/// @file
/// Order that is made by hand: a fence, then a flag that another thread reads.
#pragma once

#include <array>
#include <deque>
#include <map>
#include <unordered_map>
#include <vector>

#include "checks/race/records.hpp"

namespace sim {

struct Flag;

/// For each flag that a warp or block has read, how many releases it had seen by then.
using Knowledge = std::map<const Flag*, std::uint32_t>;
void learn(Knowledge& knowledge, const Knowledge& more);

/// A fence has published what its warp did before one time, and its block before another.
struct Published {
  Time by_warp = 0;
  Time by_block = 0;

  bool operator==(const Published&) const = default;
};
/// To the fence's own block, and to the whole device.
using PublishedByScope = std::array<Published, 2>;

/// A word through which things are handed over.
struct Flag {
  struct Release {
    std::uint32_t number;
    unsigned warp;
    PublishedByScope published;
  };
  struct Hearsay {
    std::uint32_t number;  ///< Of the release that passed it on.
    const Flag* flag;
    std::uint32_t seen;
  };

  /// @param known what the warp has itself been handed, which it passes on
  void release(std::uint64_t block, unsigned warp, const PublishedByScope& published,
               const Knowledge& known);

  std::uint32_t releases = 0;
  std::unordered_map<std::uint64_t, std::vector<Release>> by_block;
  std::vector<Hearsay> hearsay;
  Knowledge passed_on;
};

/// Whether what a warp did at `time` has been handed, by any chain of flags, to one that knows
/// this.
bool was_handed_over(const Knowledge& knowledge, std::uint64_t block, unsigned warp, Time time,
                     bool is_same_block);

}  // namespace sim
