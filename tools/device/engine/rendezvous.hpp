/// @file
/// Where lanes wait for each other: `*_sync` operations in a warp, and barriers in a block.
#pragma once

#include "engine/grid.hpp"

namespace sim {

/// Carries out the operation if `path` has all the lanes that it waits for. Their mask is the
/// instruction's last source.
bool meet_at_once(Warp& warp, const Path& path);
void arrive_at_collective(Warp& warp, Path path);
/// Carries out every operation whose live lanes have all arrived.
void complete_collectives(Warp& warp);
/// For a warp that cannot move: lets one operation go ahead without the lanes that it waits for.
void break_collective_deadlock(Warp& warp);
/// For a block whose live lanes all wait at barriers.
void release_barrier(Block& block);

}  // namespace sim
