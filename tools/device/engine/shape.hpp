/// @file
/// How the addresses of a warp's access lie relative to each other. A kernel uses a few shapes over
/// and over, so all that follows from one is worked out once.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <vector>

#include "engine/lanes.hpp"

namespace sim {

struct alignas(64) Shape {
  /// So many are remembered at a time.
  static constexpr unsigned places = 64;

  LaneWords distances;  ///< Of each address from the first lane's, modulo 2^32. 0 for idle lanes.
  LaneWords steps;      ///< Of each lane's bytes from the lowest address. 0 for idle lanes.
  Lanes lanes = 0;
  std::uint32_t bytes = 0;        ///< For each lane.
  std::uint32_t lane_stride = 0;  ///< Between lanes that have the same address of local memory.
  std::uint32_t below = 0;        ///< From the lowest address to the first lane's.
  std::uint32_t spread = 0;       ///< From the lowest address to the highest.
  bool is_aligned = false;        ///< If the first lane is, all are.
  Lanes follows = 0;              ///< Lanes whose bytes come right after those of the lane below.
  Lanes repeats = 0;              ///< Lanes that have the same bytes as the lane below.
  std::uint64_t serial = 0;       ///< Tells it from every other shape.

  /// From the start to the end of the last bytes.
  [[nodiscard]] std::uint32_t extent() const {
    return spread + bytes + (warp_size - 1) * lane_stride;
  }
  /// How many lanes, from this one on, lie each right after the one before.
  [[nodiscard]] unsigned run_from(unsigned lane) const {
    return 1 + std::countr_one(follows >> lane >> 1);
  }
  /// Calls `visit(step, bytes)` for ranges that together hold all that is touched.
  template <class Visit>
  void for_each_range(const Visit& visit) const {
    const Lanes mere_repeats = repeats & ~(follows >> 1);
    for (const unsigned lane : EachLane{lanes & ~follows & ~mere_repeats}) {
      visit(steps[lane], run_from(lane) * bytes);
    }
  }
};

/// Remembers a `Fact` about each shape that is in use.
template <class Fact>
class ByShape {
 public:
  template <class Find>
  Fact& get(const Shape& shape, const Find& find) {
    Entry& entry = entries_[shape.serial % Shape::places];
    if (entry.serial != shape.serial) entry = {shape.serial, find()};
    return entry.fact;
  }
  void forget() { entries_.fill({}); }

 private:
  struct Entry {
    std::uint64_t serial = 0;
    Fact fact{};
  };

  std::array<Entry, Shape::places> entries_{};
};

/// A shape lasts only until the next access. These are copies, for whoever needs them longer.
class KeptShapes {
 public:
  std::uint32_t keep(const Shape& shape) {
    return numbers_.get(shape, [&] {
      shapes_.push_back(shape);
      return static_cast<std::uint32_t>(shapes_.size() - 1);
    });
  }
  const Shape& operator[](std::uint32_t number) const { return shapes_[number]; }
  [[nodiscard]] std::size_t size() const { return shapes_.size(); }
  void forget() {
    shapes_.clear();
    numbers_.forget();
  }

 private:
  std::vector<Shape> shapes_;
  ByShape<std::uint32_t> numbers_;
};

/// The shapes that a core has met lately.
struct RecentShapes {
  RecentShapes() {
    static std::atomic<std::uint64_t> cores = 0;
    const std::uint64_t first_serial = cores++ << 40;
    for (Shape& shape : shapes) shape.serial = first_serial;
  }

  std::array<Shape, Shape::places> shapes;
};

}  // namespace sim
