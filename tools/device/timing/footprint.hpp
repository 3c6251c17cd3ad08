/// @file
/// What the whole grid asks of memory, which one multiprocessor's blocks cannot show: how much of a
/// block's data others bring into the L2 cache, and how many atomics meet in one place.
#pragma once

#include "timing/rates.hpp"
#include "timing/trace.hpp"

namespace sim::timing {

/// How the launch uses one allocation.
struct Reuse {
  double read_misses = 1;   ///< Of what a block reads, the part that it fetches from DRAM itself.
  double write_misses = 1;  ///< Likewise.
  bool leaves_sectors_partly_written = false;
  bool is_read_whole = false;  ///< Blocks together use all of each line that any reads.
  bool is_small = false;       ///< All blocks may find it in their L1 cache.
};

struct Footprint {
  std::map<std::uint64_t, Reuse> allocations;
  double atomic_cycles = 0;  ///< The least that its atomics take, where they queue for one place.
  double chain_cycles = 0;   ///< Likewise, if each block must wait for the one before it.
  double read_bytes = 0;     ///< From DRAM, if no block had to fetch anything twice.
  double write_share = 0;    ///< Of DRAM's work.
};

struct Crowd {
  double blocks = 0;
  double resident = 0;            ///< On the whole card at once.
  std::array<double, 3> steps{};  ///< From a block to the next along each axis.
};

/// DRAM is read in halves of a line.
constexpr unsigned with_whole_halves(unsigned sectors) {
  return ((sectors & 3U) != 0 ? 3U : 0) | ((sectors & 12U) != 0 ? 12U : 0);
}
/// The cycles for reading these sectors of a line.
inline double read_cost(unsigned sectors, const Rates& rates) {
  if (sectors == 0) return 0;
  return with_whole_halves(sectors) == 15 ? rates.dram_read_line : rates.dram_read_half_line;
}

Footprint find_footprint(const Sample& sample, const Crowd& crowd, const Rates& rates);

}  // namespace sim::timing
