/// @file
/// Replaces given words wherever kernels load them, or wherever they leave them. It makes no
/// difference how a word gets there or back. So an output that does not follow owes something to
/// the host.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "engine/observer.hpp"

namespace sim {

class WordSwap : public Observer {
 public:
  /// Each pair is a word and its replacement.
  using Pairs = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

  /// For the next scope.
  void set_pairs(Pairs loaded, Pairs stored) {
    loaded_ = std::move(loaded);
    stored_ = std::move(stored);
  }

  [[nodiscard]] bool watches(Space space) const override {
    return !loaded_.empty() && (space == Space::global || space == Space::constant);
  }
  void on_access(const Access& access) override;
  void on_launch_end(const Grid& grid) override;

 private:
  Pairs loaded_;
  Pairs stored_;
};

}  // namespace sim
