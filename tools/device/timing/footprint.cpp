#include "timing/footprint.hpp"

#include <algorithm>
#include <bit>

#include "checks/counters/memory_model.hpp"

namespace sim::timing {
namespace {

/// DRAM's cycles for one allocation.
struct Cost {
  double reads = 0;
  double writes = 0;
  double written_bytes = 0;
  double written_sectors = 0;
};
using Costs = std::map<std::uint64_t, Cost>;

/// A cache without end, into which blocks are put one after another.
class Cache {
 public:
  Cache(const Sample& sample, const Rates& rates) : sample_(sample), rates_(rates) {}

  /// Adds what it costs to `costs`.
  void put(const BlockTrace& block, Costs& costs) {
    sample_.for_each_request(block, [&](const Request& request, const Pattern& pattern, double) {
      if (pattern.space != Space::global) return;
      Cost& cost = costs[allocation_of(request.first_line)];
      for (const Touch& touch : sample_.touches_of(pattern)) {
        auto& [read, written] = lines_[request.first_line + touch.line];
        if (pattern.kind != AccessKind::store) {
          cost.reads += read_cost(read | touch.sectors, rates_) - read_cost(read, rates_);
          read |= touch.sectors;
        }
        if (pattern.kind == AccessKind::load) continue;
        cost.writes += written == 0 ? rates_.dram_write_line : 0;
        cost.written_bytes += touch.bytes;
        cost.written_sectors += std::popcount<unsigned>(touch.sectors & ~written);
        written |= touch.sectors;
      }
    });
  }

 private:
  const Sample& sample_;
  const Rates& rates_;
  std::unordered_map<Line, std::pair<std::uint8_t, std::uint8_t>> lines_;
};

double ratio(double part, double whole) { return whole > 0 ? std::min(part / whole, 1.0) : 1; }

/// Compares the later half of a row of blocks on their own, and after the earlier half.
void share_with_neighbours(const Sample& sample, std::span<const BlockTrace* const> row,
                           const Rates& rates, Footprint& footprint) {
  Cache common(sample, rates);
  Costs earlier;
  Costs later;
  Costs alone;
  for (std::size_t place = 0; place < row.size(); ++place) {
    const bool is_later = place >= row.size() / 2;
    common.put(*row[place], is_later ? later : earlier);
    if (is_later) Cache(sample, rates).put(*row[place], alone);
  }
  for (const auto& [allocation, cost] : later) {
    Reuse& reuse = footprint.allocations[allocation];
    reuse.read_misses *= ratio(cost.reads, alone[allocation].reads);
    reuse.write_misses *= ratio(cost.writes, alone[allocation].writes);
    if (cost.written_bytes >= 0.75 * sector_bytes * cost.written_sectors)
      reuse.leaves_sectors_partly_written = false;
  }
}

/// Everything is fetched once. Beyond that, what neighbours do not share may still be in the cache
/// from any other block.
double with_capacity(double misses, double cost, double cost_of_all, double chance_of_hit) {
  if (cost == 0) return 0;
  const double once = std::min(cost, cost_of_all);
  return (once + std::max(misses * cost - once, 0.0) * (1 - chance_of_hit)) / cost;
}

double atomic_cycles(const Sample& sample, const Crowd& crowd, const Rates& rates) {
  constexpr unsigned lines_in_unit = 4;  // That take turns with each other.
  struct Load {
    double cycles = 0;
    double blocks = 0;
    const BlockTrace* last = nullptr;
  };
  // Units of memory, and then single sectors.
  std::array<std::unordered_map<std::uint64_t, Load>, 2> loads;
  for (const BlockTrace* block : sample.typical) {
    const auto add = [&](Load& load, double cycles) {
      load.cycles += cycles;
      load.blocks += std::exchange(load.last, block) != block ? 1 : 0;
    };
    sample.for_each_request(*block, [&](const Request& request, const Pattern& pattern, double n) {
      if (pattern.kind != AccessKind::atomic) return;
      for (const Touch& touch : sample.touches_of(pattern)) {
        const Line line = request.first_line + touch.line;
        for (unsigned sector = 0; sector < sectors_in_line; ++sector) {
          const double turns = n * touch.turns[sector];
          if (turns == 0) continue;
          add(loads[0][line / lines_in_unit], turns * rates.hot_sector);
          if (pattern.adds_floats)
            add(loads[1][line * sectors_in_line + sector], turns * rates.hot_float);
        }
      }
    });
  }
  const auto sampled = static_cast<double>(sample.typical.size());
  double most = 0;
  for (const auto& places : loads) {
    for (const auto& [place, load] : places) {
      // A place that few of the sample touch is taken to be those blocks' own.
      const bool is_common = load.blocks * 4 >= sampled;
      most = std::max(most, is_common ? load.cycles * crowd.blocks / sampled : load.cycles);
    }
  }
  return most;
}

/// A block that raises its flag before it waits, as in a look-back, lets others go on without it.
double chain_cycles(const Sample& sample, const Crowd& crowd, const Rates& rates) {
  const std::vector<const BlockTrace*>& row = sample.neighbours[0];
  if (row.size() < 2) return 0;
  const Signalling& earlier = row.rbegin()[1]->signalling;
  const auto awaits_any = [&](const std::set<std::uint64_t>& words) {
    return std::ranges::any_of(row.back()->signalling.awaited,
                               [&](std::uint64_t word) { return words.contains(word); });
  };
  if (!awaits_any(earlier.raised_after) || awaits_any(earlier.raised_before)) return 0;
  return crowd.blocks * (rates.handover + earlier.fences_before_raising * rates.fence_latency);
}

}  // namespace

Footprint find_footprint(const Sample& sample, const Crowd& crowd, const Rates& rates) {
  constexpr double small_bytes = 256 << 10;
  constexpr std::size_t most_blocks = 16;
  const double capacity = rates.l2_megabytes * (1 << 20);
  Footprint footprint{.allocations = {},
                      .atomic_cycles = atomic_cycles(sample, crowd, rates),
                      .chain_cycles = chain_cycles(sample, crowd, rates)};

  // For the whole grid, if no block shared anything.
  Costs all;
  const auto some = std::span(sample.typical).first(std::min(sample.typical.size(), most_blocks));
  for (const BlockTrace* block : some) Cache(sample, rates).put(*block, all);
  const double scale = crowd.blocks / static_cast<double>(some.size()) / some[0]->kept_part();
  double block_bytes = 0;
  for (auto& [allocation, cost] : all) {
    footprint.allocations[allocation].leaves_sectors_partly_written =
        cost.written_bytes < 0.75 * sector_bytes * cost.written_sectors;
    cost.reads *= scale;
    cost.writes *= scale;
    block_bytes += (cost.reads + cost.writes) / rates.dram_read_line * line_bytes / crowd.blocks;
  }
  for (unsigned axis = 0; axis < crowd.steps.size(); ++axis) {
    const bool is_near =
        crowd.steps[axis] < crowd.resident || crowd.steps[axis] * block_bytes < 2 * capacity;
    if (is_near && sample.neighbours[axis].size() > 1)
      share_with_neighbours(sample, sample.neighbours[axis], rates, footprint);
  }

  const auto lines_of = [&](std::uint64_t allocation) {
    return sample.extents.at(allocation).bytes() / line_bytes + 1;
  };
  double reused_bytes = 0;
  for (const auto& [allocation, cost] : all) {
    const Reuse& reuse = footprint.allocations[allocation];
    const double lines = std::max(cost.reads * reuse.read_misses / rates.dram_read_line,
                                  cost.writes * reuse.write_misses / rates.dram_write_line);
    if (lines > 1.25 * lines_of(allocation)) reused_bytes += lines_of(allocation) * line_bytes;
  }
  const double chance_of_hit = ratio(capacity, reused_bytes);
  double reads = 0;
  double writes = 0;
  for (auto& [allocation, reuse] : footprint.allocations) {
    const Cost& cost = all[allocation];
    const double lines = lines_of(allocation);
    reuse.is_small = lines * line_bytes < small_bytes;
    reuse.read_misses =
        with_capacity(reuse.read_misses, cost.reads, lines * rates.dram_read_line, chance_of_hit);
    reuse.write_misses = with_capacity(reuse.write_misses, cost.writes,
                                       lines * rates.dram_write_line, chance_of_hit);
    reuse.is_read_whole = reuse.read_misses < 1 &&
                          reuse.read_misses * cost.reads < 1.25 * lines * rates.dram_read_line;
    reads += cost.reads * reuse.read_misses / rates.dram_read_line * line_bytes;
    writes += cost.writes * reuse.write_misses / rates.dram_write_line * line_bytes;
  }
  // The last writes are still in the cache when the kernel ends. What is read takes twice the room.
  const double written_back = 1 - ratio(2 * capacity, writes + 2 * reads);
  for (auto& [allocation, reuse] : footprint.allocations) reuse.write_misses *= written_back;
  writes *= written_back;
  footprint.read_bytes = reads;
  footprint.write_share = writes > 0 ? writes / (writes + reads) : 0;
  return footprint;
}

}  // namespace sim::timing
