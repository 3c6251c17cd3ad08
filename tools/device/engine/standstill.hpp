/// @file
/// Proves that the resident blocks will wait for ever, without running out their time.
#pragma once

#include <map>
#include <string>

#include "engine/grid.hpp"

namespace sim {

/// If every block ends a turn exactly as it ended its last, and none has changed memory meanwhile,
/// then all later turns are the same too. A loop that counts its tries never looks like that.
class Standstill {
 public:
  /// Call this whenever a cluster steps aside.
  /// @param waiting how many clusters take turns, this one included
  bool is_shown_by(Cluster& cluster, std::size_t waiting);
  /// Something has happened that may end a wait.
  void forget();

 private:
  std::size_t quiet_turns_ = 0;
  std::size_t same_turns_ = 0;
  std::map<const Cluster*, std::size_t> last_states_;
};

/// A sentence on why, for a grid of which only so many blocks have started.
std::string standstill_words(std::uint64_t blocks, std::uint64_t started);

}  // namespace sim
