// Another block's shared variables are numbered after the block's own: all of rank 0, then all of
// rank 1, and so on. So an access to a block's own memory pays nothing for clusters.
#include "engine/clusters.hpp"

#include "engine/addresses.hpp"
#include "engine/program.hpp"

namespace sim {
namespace {

std::uint64_t index_in(const Dim3& size, const Dim3& position) {
  return position[0] + size[0] * (position[1] + std::uint64_t{size[1]} * position[2]);
}

}  // namespace

Dim3 clusters_in(const GridPlan& grid) {
  Dim3 counts = grid.blocks;
  for (unsigned axis = 0; axis < counts.size(); ++axis) counts[axis] /= grid.cluster[axis];
  return counts;
}

std::uint64_t block_of_cluster(const GridPlan& grid, std::uint64_t cluster, unsigned rank) {
  const Dim3 corner = position_in(clusters_in(grid), cluster);
  Dim3 position = position_in(grid.cluster, rank);
  for (unsigned axis = 0; axis < position.size(); ++axis)
    position[axis] += corner[axis] * grid.cluster[axis];
  return index_in(grid.blocks, position);
}

std::uint64_t cluster_of_block(const GridPlan& grid, std::uint64_t block) {
  Dim3 position = position_in(grid.blocks, block);
  for (unsigned axis = 0; axis < position.size(); ++axis) position[axis] /= grid.cluster[axis];
  return index_in(clusters_in(grid), position);
}

unsigned rank_of_address(const Warp& warp, std::uint32_t address) {
  const std::size_t round = addresses::shared_variable(address) / warp.grid->shared_arrays.size();
  return round == 0 ? warp.block->rank : std::min(round - 1, warp.block->cluster->blocks.size());
}

std::uint32_t address_in_rank(const Warp& warp, std::uint32_t address, std::uint32_t rank) {
  const std::size_t variables = warp.grid->shared_arrays.size();
  const std::size_t size = warp.block->cluster->blocks.size();
  if ((size + 2) * variables > addresses::most_shared_variables)
    throw Unsupported("clusters in a file with this many __shared__ variables");
  const std::size_t round = rank == warp.block->rank ? 0 : 1 + std::min<std::size_t>(rank, size);
  const std::size_t old_round = addresses::shared_variable(address) / variables;
  if (old_round > size + 1) return address;  // It is near no array, and stays so.
  return address + ((round - old_round) * variables << addresses::shared_offset_bits);
}

}  // namespace sim
