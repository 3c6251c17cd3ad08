/// @file
/// A running total for each lane of a warp, of which only the largest matters.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "engine/lanes.hpp"

namespace sim {

class LaneTotals {
 public:
  void add_to_all(std::uint32_t amount) { at_most_ += amount; }
  void add(Lanes lanes, std::uint32_t amount) {
    at_most_ += amount;
    if (lanes == all_lanes) return;
    counted_ |= lanes;
    own_at_most_ += amount;
    pending_[pending_count_++] = {lanes, amount};
    if (pending_count_ == pending_.size()) largest();
  }

  /// The lanes that have added anything.
  [[nodiscard]] Lanes counted() const { return at_most_ > own_at_most_ ? all_lanes : counted_; }
  /// No less than `largest()`, and much cheaper.
  [[nodiscard]] std::uint64_t at_most() const { return at_most_; }
  std::uint64_t largest() {
    for (const auto& [lanes, amount] : std::span(pending_).first(pending_count_)) {
      for (const unsigned lane : EachLane{lanes})
        largest_own_ = std::max(largest_own_, own_[lane] += amount);
    }
    pending_count_ = 0;
    return at_most_ -= std::exchange(own_at_most_, largest_own_) - largest_own_;
  }

  void reset() {
    at_most_ = 0;
    if (counted_ == 0) return;
    if (largest_own_ != 0) own_.fill(0);
    own_at_most_ = largest_own_ = counted_ = pending_count_ = 0;
  }

 private:
  struct Part {
    Lanes lanes;
    std::uint32_t amount;
  };

  Lanes counted_ = 0;
  unsigned pending_count_ = 0;
  std::uint64_t at_most_ = 0;
  std::uint64_t own_at_most_ = 0;  ///< The part of that which not all lanes share.
  std::uint64_t largest_own_ = 0;
  std::array<Part, 24> pending_{};
  std::array<std::uint64_t, warp_size> own_{};
};

}  // namespace sim
