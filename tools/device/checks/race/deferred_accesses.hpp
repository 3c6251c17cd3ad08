/// @file
/// Memory is often only read for a while, or only changed by atomics. Such accesses cannot race
/// with each other, so they are merely listed until one of another kind follows. A barrier orders
/// them before all that their block does later, and so ends the list.
#pragma once

#include <vector>

#include "engine/observer.hpp"

namespace sim {

class DeferredAccesses {
 public:
  explicit DeferredAccesses(std::size_t most) : most_(most) {}

  [[nodiscard]] bool is_full() const { return accesses_.size() == most_; }

  void add(const Access& access) {
    Deferred& added = accesses_.emplace_back();
    added.warp = &access.warp;
    added.instruction = &access.instruction;
    added.region = &access.region;
    added.start = access.offsets.start;
    added.shape = shapes_.keep(access.shape());
    added.site = access.site();
  }

  /// Hands each to `record`, and forgets them.
  template <class Record>
  void catch_up(const Record& record) {
    if (accesses_.empty()) return;
    for (const auto& [warp, instruction, region, start, number, site] : accesses_) {
      const Shape& shape = shapes_[number];
      record(Access{*warp, *instruction, *region, shape.lanes, {start, shape}, true, site});
    }
    forget();
  }

  void forget() {
    accesses_.clear();
    if (shapes_.size() > Shape::places) shapes_.forget();
  }

 private:
  struct Deferred {
    Warp* warp;
    const Instruction* instruction;
    Region* region;
    std::uint64_t start;
    std::uint32_t shape;
    Site site;
  };

  std::size_t most_;
  std::vector<Deferred> accesses_;
  KeptShapes shapes_;
};

}  // namespace sim
