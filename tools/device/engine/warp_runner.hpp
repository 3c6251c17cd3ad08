/// @file
/// The interpreter's inner loop.
#pragma once

#include "engine/grid.hpp"

namespace sim {

enum class WarpPause : std::uint8_t {
  blocked,  ///< Every lane has exited or waits at a barrier.
  yielded,  ///< It has had a long turn, or waits for its own block.
  polling,  ///< It seems to wait for global memory that another block may write.
};

/// Runs a warp until it pauses.
/// @param deadline the value of `Device::instructions` at which the kernel has run too long
/// @throws KernelStop
WarpPause run_warp(Warp& warp, std::uint64_t deadline);

}  // namespace sim
