/// @file
/// One warp's asynchronous copies that it has neither waited for nor hidden behind a product.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "engine/observer.hpp"

namespace sim {

class UnhiddenCopies {
 public:
  struct Copy {
    Site site;
    unsigned bytes;
    unsigned lane;  ///< The first that took part, which stands for all of them.
    std::uint32_t group;
    std::optional<BarrierPhase> tied_to = {};
  };

  void start(const Access& access) {
    const unsigned lane = std::countr_zero(access.lanes);
    copies_.push_back(
        {access.site(), lane_count(access.lanes) * access.bytes(), lane, committed_[lane]});
  }

  void commit(Lanes lanes) {
    for (const unsigned lane : EachLane{lanes}) ++committed_[lane];
  }

  void await(Lanes lanes, unsigned groups_left) {
    std::erase_if(copies_, [&](const Copy& copy) {
      return has_lane(lanes, copy.lane) && committed_[copy.lane] - copy.group > groups_left;
    });
  }

  void tie(unsigned lane, BarrierPhase phase) {
    for (Copy& copy : copies_) {
      if (copy.lane == lane && !copy.tied_to) copy.tied_to = phase;
    }
  }

  void reach(BarrierPhase phase) {
    std::erase_if(copies_, [&](const Copy& copy) {
      return copy.tied_to && copy.tied_to->address == phase.address &&
             copy.tied_to->number != phase.number;
    });
  }

  [[nodiscard]] const std::vector<Copy>& all() const { return copies_; }
  void clear() { copies_.clear(); }

 private:
  std::vector<Copy> copies_;
  std::array<std::uint32_t, warp_size> committed_{};  ///< Groups so far, in each lane.
};

}  // namespace sim
