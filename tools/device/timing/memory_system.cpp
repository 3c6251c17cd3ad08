#include "timing/memory_system.hpp"

#include <algorithm>
#include <bit>

#include "checks/counters/memory_model.hpp"

namespace sim::timing {
namespace {

/// How far behind the later queues may fall before the L1 cache takes no more.
constexpr double longest_backlog = 1500;

double count_of(unsigned sectors) { return std::popcount(sectors); }

}  // namespace

LineCache::LineCache(double bytes)
    : entries_(std::max<std::size_t>(static_cast<std::size_t>(bytes) / line_bytes / ways, 1) *
               ways) {}

LineCache::Entry& LineCache::operator[](Line line) {
  const std::uint64_t mixed = (line ^ line >> 29) * 0x9e3779b97f4a7c15 >> 32;
  const auto set =
      std::span(entries_).subspan((mixed * (entries_.size() / ways) >> 32) * ways, ways);
  auto entry = std::ranges::find(set, line, &Entry::line);
  if (entry == set.end()) {
    entry = std::ranges::min_element(set, {}, &Entry::last_use);
    *entry = {.line = line};
  }
  entry->last_use = ++uses_;
  return *entry;
}

MemorySystem::MemorySystem(const Setup& setup)
    : setup_(setup),
      rates_(setup.rates),
      l1_lines_(setup.l1_bytes),

      // Each half of the L2 cache keeps a copy of what is read, and only one of what is written.
      l2_lines_(rates_.l2_megabytes * (1 << 20) * setup.share * 2 /
                (2 - setup.footprint.write_share)) {
  const double writes = setup.footprint.write_share;
  const double of_copy = rates_.dram_copy_line / (rates_.dram_read_line + rates_.dram_write_line);
  dram_slowdown_ = setup.crowding * (1 + (of_copy - 1) * 2 * std::min(writes, 1 - writes));
}

const Reuse& MemorySystem::reuse_of(Line line) const {
  static constexpr Reuse unshared;
  const auto& allocations = setup_.footprint.allocations;
  const auto found = allocations.find(allocation_of(line) & local_memory);
  return found != allocations.end() ? found->second : unshared;
}

double MemorySystem::use_banks(double now, double passes, double latency) {
  return l1.serve(now, passes) + latency - 1 + (rates_.conflict_latency - 1) * (passes - 1);
}

double MemorySystem::read_from_l2(double now, LineCache::Entry& entry, unsigned sectors) {
  totals.l2_sectors += count_of(sectors);
  const unsigned had = entry.sectors;
  if ((sectors & ~had) == 0) return std::max(now + rates_.l2_latency, entry.ready_at);
  entry.sectors |= with_whole_halves(sectors);
  // Each block pays its part of what several share, but only some wait for it.
  const double misses = reuse_of(entry.line).read_misses;
  totals.l2_misses += misses * count_of(sectors & ~had);
  const double cost = std::max(read_cost(entry.sectors, rates_) - read_cost(had, rates_), 0.0);
  totals.dram_read_bytes +=
      misses * (reuse_of(entry.line).is_read_whole ? cost / rates_.dram_read_line * line_bytes
                                                   : sector_bytes * count_of(entry.sectors & ~had));
  const double served = dram.serve(now, misses * cost * dram_slowdown_);
  if (uniform() >= misses) return now + rates_.l2_latency;
  const double latency = rates_.dram_latency + (uniform() - 0.5) * rates_.dram_spread / 0.8;
  return entry.ready_at = std::max(now + latency + setup_.queueing, served);
}

void MemorySystem::write_to_l2(double now, LineCache::Entry& entry, bool is_partial) {
  if (std::exchange(entry.is_written, true)) return;
  const Reuse& reuse = reuse_of(entry.line);
  // A line that comes back was put out of the cache before it was whole.
  const bool must_read =
      is_partial && entry.sectors == 0 &&
      (reuse.leaves_sectors_partly_written || !partly_written_.insert(entry.line).second);
  totals.dram_written_bytes += reuse.write_misses * (must_read ? sector_bytes : line_bytes);
  totals.dram_read_bytes += must_read ? reuse.write_misses * sector_bytes : 0;
  dram.serve(now, reuse.write_misses * (must_read ? rates_.dram_partial_write * setup_.crowding
                                                  : rates_.dram_write_line * dram_slowdown_));
}

double MemorySystem::load(double now, Line line, unsigned sectors,
                          const MachineInstruction& instruction) {
  LineCache::Entry passing;
  LineCache::Entry& entry = instruction.bypasses_l1 ? passing : l1_lines_[line];
  const unsigned missing = sectors & ~entry.sectors;
  totals.l1_hits += count_of(sectors & entry.sectors);
  if (missing == 0) return entry.ready_at;
  entry.sectors |= missing;
  const double count = count_of(missing);
  // What arrives is written to the same banks. A copy past the cache does so only once, and its
  // store to shared memory has paid for that.
  if (!instruction.is_async_copy || !instruction.bypasses_l1 || instruction.is_bulk_copy)
    l1.serve(now, count * rates_.link_read_sector);
  const double sent = link_in.serve(now, std::max(count * rates_.link_read_sector, 1.0));
  const double served = l2.serve(
      now, setup_.crowding * std::max(rates_.l2_read_request, count * rates_.l2_read_sector));
  const double arrived = read_from_l2(now, l2_lines_[line], missing) + (sent - now);
  return entry.ready_at = std::max({arrived, served, entry.ready_at});
}

double MemorySystem::access(double now, const MachineInstruction& instruction,
                            const Pattern& pattern, Line first_line,
                            std::span<const Touch> touches) {
  const double lookups = static_cast<double>(touches.size()) * rates_.l1_line_interval;
  const bool loads = pattern.kind == AccessKind::load;
  double done = now;
  // The copy engine has a queue of its own, so its backlog holds up no warp.
  if (!instruction.is_bulk_copy) {
    done = use_banks(
        now, std::max<double>({lookups, loads ? pattern.passes : 1.0, instruction.bytes / 4.0}),
        rates_.l1_latency);
    now = l1.free_at - 1;
  }
  for (const Touch& touch : touches) {
    const Line line = first_line + touch.line;
    const double count = count_of(touch.sectors);
    totals.l1_sectors += count;
    if (loads) {
      done = std::max(done, load(now, line, touch.sectors, instruction));
      continue;
    }
    LineCache::Entry& entry = l2_lines_[line];
    const bool is_partial = touch.bytes < count * sector_bytes;
    double cycles = std::max(rates_.l2_write_request, count * rates_.l2_write_sector);
    double sent = count;
    if (pattern.kind == AccessKind::atomic) {
      sent = touch.turns[0] + touch.turns[1] + touch.turns[2] + touch.turns[3];
      cycles = std::max(rates_.l2_atomic_request, sent * rates_.l2_atomic_sector);
      done = std::max(done, read_from_l2(now, entry, touch.sectors));
    } else {
      totals.l2_sectors += count;
    }
    write_to_l2(now, entry, is_partial);
    if (!is_partial) entry.sectors |= touch.sectors;
    if (instruction.is_local) l1_lines_[line].sectors |= touch.sectors;
    done = std::max({done, link_out.serve(now, sent * rates_.link_write_sector),
                     l2.serve(now, setup_.crowding * cycles)});
  }
  if (pattern.kind == AccessKind::atomic)
    done = std::max(done, hot_place.serve(now, setup_.atomic_cycles));
  if (instruction.is_bulk_copy)
    return loads ? done + rates_.bulk_latency - rates_.l2_latency : done;
  const double backlog =
      std::max({link_in.free_at, link_out.free_at, l2.free_at, dram.free_at, hot_place.free_at});
  l1.free_at = std::max(l1.free_at, backlog - longest_backlog);
  return done;
}

}  // namespace sim::timing
