/// @file
/// Gives kernels other inputs than the host code has. A word is replaced wherever a kernel loads
/// it, so it makes no difference how it got there. An output that still belongs to the host's
/// inputs was worked out by the host.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "engine/observer.hpp"

namespace sim {

class InputSwap : public Observer {
 public:
  /// Each pair is a word and its replacement.
  using Pairs = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

  /// For the next scope.
  void set_pairs(Pairs pairs) { pairs_ = std::move(pairs); }

  [[nodiscard]] bool watches(Space space) const override {
    return !pairs_.empty() && (space == Space::global || space == Space::constant);
  }
  void on_access(const Access& access) override;

 private:
  Pairs pairs_;
};

}  // namespace sim
