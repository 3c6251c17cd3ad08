/// @file
/// Which blocks make up a cluster, and how one addresses the shared memory of another.
#pragma once

#include "engine/grid.hpp"

namespace sim {

/// How many there are along each axis.
Dim3 clusters_in(const GridPlan& grid);
/// The index in the grid of a cluster's block.
std::uint64_t block_of_cluster(const GridPlan& grid, std::uint64_t cluster, unsigned rank);
std::uint64_t cluster_of_block(const GridPlan& grid, std::uint64_t block);

/// The block that a shared address is in. It is the cluster's size for any rank past the last.
unsigned rank_of_address(const Warp& warp, std::uint32_t address);
/// The same place in the shared memory of another block of the cluster, as `mapa` gives it.
std::uint32_t address_in_rank(const Warp& warp, std::uint32_t address, std::uint32_t rank);

}  // namespace sim
