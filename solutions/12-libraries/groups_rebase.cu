// Subtracts a vector's least value from all of it in one launch, with barriers for the whole grid.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

#include <algorithm>
#include <climits>

#include "../../chapters/cuda_check.hpp"

namespace cg = cooperative_groups;

constexpr int warp_size = 32;
constexpr int block_size = 256;

__global__ void rebase(const int* in, int* out, int* lowest, int n) {
  const cg::grid_group grid = cg::this_grid();
  const auto warp = cg::tiled_partition<warp_size>(cg::this_thread_block());
  const int first = static_cast<int>(grid.thread_rank());
  const int stride = static_cast<int>(grid.size());

  if (first == 0) *lowest = INT_MAX;
  grid.sync();  // The identity is in place before any block's atomic.

  int own_lowest = INT_MAX;
  for (int index = first; index < n; index += stride) own_lowest = min(own_lowest, in[index]);
  const int warp_lowest = cg::reduce(warp, own_lowest, cg::less<int>());
  if (warp.thread_rank() == 0) atomicMin(lowest, warp_lowest);
  grid.sync();  // Every block's values are in.

  const int base = *lowest;
  for (int index = first; index < n; index += stride) out[index] = in[index] - base;
}

// Blocks can wait for each other only if all of them are running.
int resident_blocks() {
  int device = 0;
  int multiprocessors = 0;
  int blocks_each = 0;
  CUDA_CHECK(cudaGetDevice(&device));
  CUDA_CHECK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device));
  CUDA_CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks_each, rebase, block_size, 0));
  return multiprocessors * blocks_each;
}

void groups_rebase(const int* in, int* out, int* lowest, int n) {
  const int blocks = std::min((n + block_size - 1) / block_size, resident_blocks());
  const void* kernel = reinterpret_cast<const void*>(rebase);
  void* arguments[] = {&in, &out, &lowest, &n};
  CUDA_CHECK(cudaLaunchCooperativeKernel(kernel, blocks, block_size, arguments));
}
