/// @file
/// Where whole warps wait, other than for their whole block: named barriers, the cluster's barrier,
/// and `setmaxnreg`. See `Gate`.
#pragma once

#include "engine/grid.hpp"

namespace sim {

/// These two throw `KernelStop` for a misuse.
void arrive_at_gate(Warp& warp, Path path);
/// A warp arrives once all its live lanes have, so call this when some exit too.
void open_gate_if_gathered(Warp& warp);

/// Ends the phase of the cluster's barrier, if every live warp has arrived.
bool end_cluster_phase(Cluster& cluster);
/// A block's first path that is in this state, with its warp. Both are null if there is none.
std::pair<const Warp*, const Path*> find_path(const Block& block, Path::State state);
/// Whether any of its lanes are at a gate.
bool waits_at_gate(const Block& block);
/// For a cluster that can never go on: throws `KernelStop` if it has a path in this state.
void stop_if_waiting(const Cluster& cluster, Path::State state);
/// For a block that has ended: throws `KernelStop` if only part of a warpgroup ran a `setmaxnreg`.
void check_warpgroups(const Block& block);
void reset_gates(Block& block);

}  // namespace sim
