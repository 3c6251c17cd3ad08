/// @file
/// Keeps a warp's list of paths: joins lanes that meet, and picks which go next.
#pragma once

#include "engine/grid.hpp"

namespace sim {

/// The same instruction, reached by the same calls.
bool is_same_place(const Path& a, const Path& b);
/// Adds a path, or adds its lanes to one that is already there. An empty path is dropped.
void add_path(Warp& warp, const Path& path);
/// The ready path that is furthest behind, or null.
Path* next_path(Warp& warp);
/// Makes ready all paths that are in `state`. Those that waited go past their instruction.
bool wake_paths(Warp& warp, Path::State state);

}  // namespace sim
