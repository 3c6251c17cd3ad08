/// @file
/// The way from one multiprocessor to memory: its L1 cache, its link, and its share of the L2 cache
/// and of DRAM. Each is a queue, which serves requests in the order of their issue.
#pragma once

#include <random>
#include <unordered_set>

#include "timing/footprint.hpp"

namespace sim::timing {

/// Something that does one thing at a time.
struct Server {
  double free_at = 0;
  double busy = 0;

  /// Returns when it is done.
  double serve(double now, double cycles) {
    busy += cycles;
    return free_at = std::max(free_at, now) + cycles;
  }
};

class LineCache {
 public:
  struct Entry {
    Line line = ~0ULL;
    std::uint64_t last_use = 0;
    double ready_at = 0;
    std::uint8_t sectors = 0;
    bool is_written = false;
  };

  explicit LineCache(double bytes);
  /// Makes room for the line if it is not there.
  Entry& operator[](Line line);

 private:
  static constexpr std::size_t ways = 16;
  std::vector<Entry> entries_;
  std::uint64_t uses_ = 0;
};

/// Of the allocations, this stands for all threads' local memory.
constexpr std::uint64_t local_memory = 0xfffff;

class MemorySystem {
 public:
  struct Setup {
    const Rates& rates;
    const Footprint& footprint;
    double l1_bytes = 0;
    double share = 0;          ///< Of the card's work, the part that this multiprocessor has,
    double crowding = 1;       ///< and how much less that gets than an even share.
    double queueing = 0;       ///< Added to each read of DRAM.
    double atomic_cycles = 0;  ///< That each atomic request stands for in `hot_place`.
  };

  struct Totals {
    double l1_sectors = 0;
    double l1_hits = 0;
    double l2_sectors = 0;
    double l2_misses = 0;
    double dram_read_bytes = 0;
    double dram_written_bytes = 0;
  };

  explicit MemorySystem(const Setup& setup);

  /// These return when the result is back.
  double use_banks(double now, double passes, double latency);
  double access(double now, const MachineInstruction& instruction, const Pattern& pattern,
                Line first_line, std::span<const Touch> touches);

  Server l1;
  Server link_in;
  Server link_out;
  Server l2;
  Server dram;
  Server hot_place;  ///< Where most atomics of the whole grid meet.
  Totals totals;

 private:
  double load(double now, Line line, unsigned sectors, const MachineInstruction& instruction);
  double read_from_l2(double now, LineCache::Entry& entry, unsigned sectors);
  void write_to_l2(double now, LineCache::Entry& entry, bool is_partial);
  [[nodiscard]] const Reuse& reuse_of(Line line) const;
  double uniform() { return static_cast<double>(random_()) / std::minstd_rand::max(); }

  Setup setup_;
  const Rates& rates_;
  double dram_slowdown_;
  LineCache l1_lines_;
  LineCache l2_lines_;
  std::unordered_set<Line> partly_written_;
  // NOLINTNEXTLINE(bugprone-random-generator-seed): every machine must give the same estimate.
  std::minstd_rand random_{1};
};

}  // namespace sim::timing
