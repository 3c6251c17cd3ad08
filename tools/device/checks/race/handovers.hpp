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

  [[nodiscard]] bool covers(Time time, bool is_same_warp) const {
    return time < by_block || (is_same_warp && time < by_warp);
  }
  bool operator==(const Published&) const = default;
};

/// For the threads of one block, and for the whole device.
template <class Value>
using ByScope = std::array<Value, 2>;
constexpr unsigned block_scope = 0;
constexpr unsigned device_scope = 1;

/// A word through which things are handed over, in one scope.
struct Flag {
  struct Release {
    std::uint32_t number;
    unsigned warp;
    Published published;
    Time latest;  ///< Neither it nor an earlier one of its block covers this time.
  };
  struct Hearsay {
    std::uint32_t number;  ///< Of the release that passed it on.
    const Flag* flag;
    std::uint32_t seen;
  };

  /// @param known what the warp has itself been handed, which it passes on
  void release(std::uint64_t block, unsigned warp, const Published& published,
               const Knowledge& known);

  std::uint32_t releases = 0;
  std::unordered_map<std::uint64_t, std::vector<Release>> by_block;
  std::vector<Hearsay> hearsay;
  Knowledge passed_on;
};

/// What a warp did at some time.
struct Deed {
  std::uint64_t block;
  unsigned warp;
  Time time;

  bool operator==(const Deed&) const = default;
};

/// Whether one of these very flags has handed it over.
bool was_released(const Knowledge& knowledge, const Deed& deed);
/// Whether any chain of flags has. That may take a search through every block's.
bool was_handed_over(Knowledge known, const Deed& deed);

}  // namespace sim
