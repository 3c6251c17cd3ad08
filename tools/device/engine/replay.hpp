/// @file
/// Makes a scout's blocks count, as if the device had run them now.
#pragma once

#include <vector>

#include "engine/block_runner.hpp"
#include "engine/scout_log.hpp"

namespace sim {

class Replay {
 public:
  Replay(Grid& grid, BlockRunner& runner, const Subscriptions& events)
      : grid_(grid), runner_(runner), events_(events) {}

  /// False, with nothing changed, if the blocks would now do something else.
  /// @param end the turn after the last of them
  bool accept(ScoutLog& log, std::uint64_t end);

 private:
  [[nodiscard]] Access access_of(const ScoutLog& log, const ScoutLog::Entry& entry) const;
  bool reads_hold(const ScoutLog& log);
  void write_for_now(const Access& access, Mover move);
  void undo();
  void play(const ScoutLog& log);

  Grid& grid_;
  BlockRunner& runner_;
  const Subscriptions& events_;
  Block* block_ = nullptr;
  Frame frame_;  ///< Stands in for the warps' own.
  std::vector<std::span<std::uint8_t>> overwritten_;
  std::vector<std::uint8_t> old_bytes_;
};

}  // namespace sim
