/// @file
/// The interpreter's inner loop.
#pragma once

#include <optional>

#include "engine/grid.hpp"

namespace sim {

enum class WarpPause : std::uint8_t {
  blocked,    ///< Every lane has exited or waits at a barrier or a gate.
  yielded,    ///< It has had a long turn, or waits for its own block.
  polling,    ///< It seems to wait for global memory that another block may write.
  suspended,  ///< Its turn is not over.
};

/// What lets a warp's turn go on exactly as if it had never been suspended.
struct WarpTurn {
  std::uint64_t end = 0;
  bool has_polled = false;
  std::optional<Path> suspended;  ///< Before its next instruction.
};

/// Runs a warp in a new turn, or in the one that was suspended, until that ends, or
/// `Core::instructions` reaches `suspend_at`.
/// @param deadline the count at which the kernel has run too long
/// @throws KernelStop
WarpPause run_warp(Core& core, Warp& warp, WarpTurn& turn, std::uint64_t deadline,
                   std::uint64_t suspend_at);

}  // namespace sim
