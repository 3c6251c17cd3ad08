/// @file
/// The memory of past accesses: for each four-byte word, a few records of who touched it and when.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/pages.hpp"
#include "engine/sites.hpp"

namespace sim {

/// The race check's own clock. It moves at launches, blocks, barriers and fences.
using Time = std::uint32_t;

/// Strong accesses are atomics and volatile global ones. They do not race with each other.
enum class Touch : std::uint8_t { read, write, strong_read, strong_write };

constexpr bool writes(Touch touch) { return (static_cast<unsigned>(touch) & 1U) != 0; }
constexpr bool is_strong(Touch touch) { return (static_cast<unsigned>(touch) & 2U) != 0; }
constexpr bool can_race(Touch a, Touch b) {
  return (writes(a) || writes(b)) && !(is_strong(a) && is_strong(b));
}

/// One access to one word. The time also tells the launch and the block.
struct Record {
  static constexpr unsigned whole_word = 0xf;

  /// From the top: time 32, site 16, thread 10, touch 2, and one bit for each byte.
  std::uint64_t bits;

  static constexpr Record of(Time time, Site site, unsigned thread, Touch touch, unsigned bytes) {
    return {std::uint64_t{time} << 32 | std::uint64_t{site} << 16 | thread << 6 |
            static_cast<unsigned>(touch) << 4 | bytes};
  }
  [[nodiscard]] constexpr Time time() const { return bits >> 32; }
  [[nodiscard]] constexpr Site site() const { return static_cast<Site>(bits >> 16); }
  [[nodiscard]] constexpr unsigned thread() const { return (bits >> 6) & 0x3ff; }
  [[nodiscard]] constexpr Touch touch() const { return static_cast<Touch>((bits >> 4) & 3); }
  /// None if the record is unused.
  [[nodiscard]] constexpr unsigned bytes() const { return bits & whole_word; }
  [[nodiscard]] constexpr Record by_lane(unsigned lane) const { return {bits + (lane << 6)}; }
  constexpr void drop(unsigned gone) { bits &= ~std::uint64_t{gone}; }
};

/// One record for each word of a 128-byte line. A line has as many layers as its busiest word
/// needs.
struct Layer {
  static constexpr unsigned words = 32;
  static constexpr unsigned most_per_line = 6;

  std::array<Record, words> records;
  Layer* next;
};

class RecordTable {
 public:
  explicit RecordTable(std::uint64_t region_bytes);

  /// The first layer of the line that holds `word`, or null.
  Layer*& line(std::uint64_t word) { return lines_.as<Layer*>()[word / Layer::words]; }
  Layer* new_layer();

 private:
  Pages lines_;
  std::vector<Pages> slabs_;
  std::uint64_t line_count_;
  std::size_t layers_made_ = 0;
  std::size_t left_in_slab_ = 0;
  Layer* next_in_slab_ = nullptr;
};

}  // namespace sim
