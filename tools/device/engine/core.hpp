/// @file
/// What each thread of the simulator has for itself while it runs blocks.
#pragma once

#include <array>
#include <cstdint>

#include "engine/shape.hpp"
#include "engine/subscriptions.hpp"

namespace sim {

class ScoutLog;

/// Thrown on a scout that meets something which only the device can do, in the proper order.
struct CannotScout {};

struct Core : Subscriptions {
  /// Warp instructions so far. Budgets are counted in these, so that they hold on any machine.
  std::uint64_t instructions = 0;
  std::array<std::uintptr_t, 64> last_accessed{};  ///< By instruction, for prefetching.
  ScoutLog* log = nullptr;  ///< Null for the device's own core. See `scouts.hpp`.
  RecentShapes
      recent;  ///< Last, so that what is written often shares no cache line with the device.

  /// Call this before doing anything that a scout could not take back.
  void leave_to_device() const {
    if (log != nullptr) throw CannotScout{};
  }
};

}  // namespace sim
