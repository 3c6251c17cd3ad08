#include "engine/replay.hpp"

#include <algorithm>
#include <cstring>
#include <ranges>

namespace sim {
namespace {

using EntryKind = ScoutLog::Entry::Kind;

bool is_access(const ScoutLog::Entry& entry) { return entry.kind >= EntryKind::write; }

/// Whether memory holds now what a load gave.
bool reads_the_same(const Access& load) {
  const unsigned size = load.instruction.type.bytes();
  if (size >= 4) {
    for (unsigned word = 0; word < load.bytes() / 4; ++word) {
      LaneWords now = load.logged[word];
      vector_unit.load_words(now, load.data() + 4 * word, load.shape());
      if (now != load.logged[word]) return false;
    }
    return true;
  }
  for (const unsigned lane : EachLane{load.lanes}) {
    for (unsigned at = 0; at < load.bytes(); ++at) {
      if (load.region.data[load.offsets[lane] + at] != load.stored_byte(lane, at)) return false;
    }
  }
  return true;
}

/// The log comes from another core's cache, and what it writes to is often in none.
void fetch_for(const ScoutLog& log, const ScoutLog::Entry& entry) {
  if (entry.kind != EntryKind::write) return;
  const auto* words = reinterpret_cast<const std::uint8_t*>(&log.words[entry.access.first_word]);
  const std::uint8_t* data = entry.access.allocation->data + entry.access.start;
  for (const std::uint8_t* start : {words, data}) {
    __builtin_prefetch(start);
    __builtin_prefetch(start + 64);
  }
}

}  // namespace

Access Replay::access_of(const ScoutLog& log, const ScoutLog::Entry& entry) const {
  const ScoutLog::Entry::OfAccess& access = entry.access;
  const Shape& shape = log.shapes[access.shape];
  return {block_->warps[entry.warp],
          *access.instruction,
          *access.allocation,
          shape.lanes,
          {access.start, shape},
          entry.starts_request,
          entry.site,
          log.words.data() + access.first_word};
}

void Replay::write_for_now(const Access& access, Mover move) {
  access.for_each_range([&](std::uint64_t offset, unsigned bytes) {
    const std::span old = overwritten_.emplace_back(access.region.data + offset, bytes);
    old_bytes_.insert(old_bytes_.end(), old.begin(), old.end());
  });
  move(access);
}

void Replay::undo() {
  for (const std::span<std::uint8_t> place : std::views::reverse(overwritten_)) {
    std::memcpy(place.data(), &old_bytes_[old_bytes_.size() - place.size()], place.size());
    old_bytes_.resize(old_bytes_.size() - place.size());
  }
}

/// A load must also see what the same blocks stored before it, so those stores are made meanwhile.
bool Replay::reads_hold(const ScoutLog& log) {
  overwritten_.clear();
  old_bytes_.clear();
  const Device& device = *grid_.device;
  if (!log.has_checked_reads && device.subscribers<&Observer::on_read_ahead>().empty()) return true;
  bool is_sound = true;
  for (const ScoutLog::Entry& entry : log.entries) {
    if (!is_access(entry)) continue;
    const Access access = access_of(log, entry);
    if (access.kind() != AccessKind::store) device.tell<&Observer::on_read_ahead>(access, is_sound);
    if (!is_sound || (entry.kind == EntryKind::checked_read && !reads_the_same(access)))
      return false;
    if (entry.kind == EntryKind::write && log.has_checked_reads)
      write_for_now(access, entry.access.move);
  }
  return true;
}

void Replay::play(const ScoutLog& log) {
  constexpr std::size_t entries_ahead = 12;
  for (std::size_t index = 0; index < log.entries.size(); ++index) {
    if (index + entries_ahead < log.entries.size())
      fetch_for(log, log.entries[index + entries_ahead]);
    const ScoutLog::Entry& entry = log.entries[index];
    if (is_access(entry)) {
      const Access access = access_of(log, entry);
      events_.tell_watchers(access.region.space, access);
      if (entry.kind == EntryKind::write) entry.access.move(access);
    } else if (entry.kind == EntryKind::block) {
      if (index != 0) events_.tell<&Observer::on_block_end>(*block_);
      block_->index = entry.block;
      block_->position = position_in(grid_.blocks, entry.block);
      events_.tell<&Observer::on_block_begin>(*block_);
    } else if (entry.kind == EntryKind::barrier) {
      events_.tell<&Observer::on_barrier>(*block_);
    } else {
      const auto& [code, position, lanes, named, live] = entry.collective;
      frame_.code = code;
      const Path path{&frame_, position, lanes};
      Warp& warp = block_->warps[entry.warp];
      warp.live = live;
      events_.tell<&Observer::on_collective>(warp, Party{{&path, 1}, lanes, named});
    }
  }
  events_.tell<&Observer::on_block_end>(*block_);
}

bool Replay::accept(ScoutLog& log, std::uint64_t end) {
  const auto is_written = [&](Allocation* allocation) {
    return allocation->is_written_in(grid_.serial);
  };
  if (log.instructions > runner_.carefree_instructions() ||
      std::ranges::any_of(log.steady, is_written)) {
    return false;
  }
  block_ = &runner_.idle_block();
  for (Warp& warp : block_->warps) warp.frame = &frame_;
  const bool holds = reads_hold(log);
  // Checks are told of a store while memory is as it was before.
  const bool is_stored = log.has_checked_reads && events_.watchers(Space::global).empty() &&
                         events_.watchers(Space::constant).empty();
  if (!holds || !is_stored) undo();
  if (!holds) return false;
  if (!is_stored) play(log);
  grid_.device->instructions += log.instructions;
  grid_.device->idle_lanes += log.idle_lanes;
  grid_.device->tell<&Observer::on_scouting_accepted>(log.notes);
  runner_.skip_to(end);
  return true;
}

}  // namespace sim
