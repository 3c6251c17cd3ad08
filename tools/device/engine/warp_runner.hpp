/// @file
/// The interpreter's inner loop.
#pragma once

#include <optional>

#include "engine/grid.hpp"

namespace sim {

enum class WarpPause : std::uint8_t {
  blocked,  ///< Every lane has exited or waits at a barrier.
  yielded,  ///< It has had a long turn, or waits for its own block.
  polling,  ///< It seems to wait for global memory that another block may write.
};

/// What lets a warp's turn go on exactly as if it had never been suspended.
struct WarpTurn {
  explicit WarpTurn(Warp& its_warp);

  Warp* warp;
  std::uint64_t end;
  bool has_polled = false;
  std::optional<Path> suspended;  ///< Before its next instruction.
};

/// Runs a warp until its turn ends, or else returns nothing once `Device::instructions` reaches
/// `suspend_at`.
/// @param deadline the count at which the kernel has run too long
/// @throws KernelStop
std::optional<WarpPause> run_warp(WarpTurn& turn, std::uint64_t deadline, std::uint64_t suspend_at);

}  // namespace sim
