#include "engine/scout_log.hpp"

#include <algorithm>

namespace sim {
namespace {

/// Another core has replayed what was there before, and has it in its cache.
template <class Item>
void fetch_room_in(const std::vector<Item>& items) {
  const std::size_t ahead = items.size() + 8;
  if (ahead >= items.capacity()) return;
  const auto* bytes = reinterpret_cast<const char*>(items.data() + ahead);
  for (std::size_t at = 0; at < sizeof(Item); at += 64) __builtin_prefetch(bytes + at, 1);
}

}  // namespace

void ScoutLog::start(std::uint64_t most_bytes, bool keeps_all_reads) {
  entries.clear();
  words.clear();
  shapes.forget();
  steady.clear();
  has_checked_reads = false;
  most_bytes_ = most_bytes;
  keeps_all_reads_ = keeps_all_reads;
}

ScoutLog::Entry& ScoutLog::add(Entry::Kind kind) {
  const std::uint64_t bytes = entries.size() * sizeof(Entry) + words.size() * sizeof(LaneWords) +
                              shapes.size() * sizeof(Shape);
  if (bytes > most_bytes_) throw CannotScout{};
  Entry& entry = entries.emplace_back();
  fetch_room_in(entries);
  entry.kind = kind;
  return entry;
}

void ScoutLog::keep(const LaneValues& values, Type type) {
  words.push_back(values.low);
  fetch_room_in(words);
  if (type.bits > 32) words.push_back(values.high);
}

void ScoutLog::add(const Access& access, Mover move) {
  constexpr std::size_t most_steady = 64;
  const Instruction& instruction = access.instruction;
  Allocation& allocation = access.allocation();
  const bool loads = access.kind() == AccessKind::load;
  // These are how blocks talk to each other.
  if (instruction.is_strong && instruction.result_count != 0) throw CannotScout{};

  Entry::Kind kind = loads ? Entry::Kind::checked_read : Entry::Kind::write;
  if (loads && !allocation.is_written_in(access.warp.grid->serial)) {
    const bool is_known = std::ranges::find(steady, &allocation) != steady.end();
    if (!is_known && steady.size() < most_steady) steady.push_back(&allocation);
    if (is_known || steady.back() == &allocation) kind = Entry::Kind::steady_read;
  }
  if (loads) move(access);
  if (kind == Entry::Kind::steady_read && !keeps_all_reads_) return;

  Entry& entry = add(kind);
  entry.warp = static_cast<std::uint8_t>(access.warp.index);
  entry.starts_request = access.starts_request;
  entry.site = access.site();
  entry.access = {&instruction,
                  &allocation,
                  move,
                  access.offsets.start,
                  shapes.keep(access.shape()),
                  static_cast<std::uint32_t>(words.size())};
  if (kind == Entry::Kind::checked_read) {
    has_checked_reads = true;
    for (unsigned index = 0; index < instruction.result_count; ++index)
      keep(access.warp.result(instruction, index), instruction.type);
  } else if (kind == Entry::Kind::write) {
    for (unsigned index = 1; index < instruction.source_count; ++index)
      keep(access.warp.source(instruction, index), instruction.type);
  }
}

}  // namespace sim
