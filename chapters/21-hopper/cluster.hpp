/// @file
/// What the blocks of a cluster can do together. `cooperative_groups::this_cluster()` offers the
/// same, but its header takes seconds to compile.
#pragma once

/// This block's number within its cluster.
__device__ __forceinline__ int block_rank() {
  return static_cast<int>(__clusterRelativeBlockRank());
}

/// Waits for every thread of the cluster. What they wrote before it can be read after it.
__device__ __forceinline__ void cluster_sync() {
  __cluster_barrier_arrive();
  __cluster_barrier_wait();
}

/// Turns a pointer into this block's shared memory into one to the same place in block `rank`.
template <class T>
__device__ __forceinline__ T* map_shared_rank(T* pointer, int rank) {
  return static_cast<T*>(__cluster_map_shared_rank(pointer, rank));
}
