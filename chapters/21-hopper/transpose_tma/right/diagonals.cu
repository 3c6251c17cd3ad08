// No swizzle: lanes walk along diagonals, which meet every bank in both tiles. A block is one warp,
// and takes several tiles through one barrier.
#include "../../tma.hpp"

constexpr int side = 32;
constexpr int tiles_per_block = 3;

__global__ void turn_tiles(const __grid_constant__ CUtensorMap from,
                           const __grid_constant__ CUtensorMap to, int cols) {
  __shared__ alignas(128) float before[side][side];
  __shared__ alignas(128) float after[side][side];
  __shared__ Mbarrier barrier;
  const int lane = threadIdx.x;
  if (lane == 0) mbarrier_init(barrier, side);
  fence_proxy_async();
  __syncwarp();

  const int top = blockIdx.y * side;
  for (int round = 0; round < tiles_per_block; ++round) {
    const int left = (blockIdx.x * tiles_per_block + round) * side;
    if (left >= cols) break;
    if (lane == 0) {
      tma_load(before, from, top, left, barrier);
      tma_store_wait<0>();
      mbarrier_arrive_expect_tx(barrier, sizeof before);
    } else {
      mbarrier_arrive(barrier);
    }
    mbarrier_wait(barrier, round);
    for (int shift = 0; shift < side; ++shift) {
      const int other = (lane + shift) % side;
      after[other][lane] = before[lane][other];
    }
    fence_proxy_async();
    __syncwarp();
    if (lane == 0) {
      tma_store(to, left, top, after);
      tma_store_commit();
    }
  }
  tma_store_wait<0>();
}

void transpose_tma(const float* in, float* out, int rows, int cols) {
  const dim3 grid((cols - 1) / (side * tiles_per_block) + 1, (rows - 1) / side + 1);
  turn_tiles<<<grid, side>>>(
      make_tensor_map(in, rows, cols, side, side, CU_TENSOR_MAP_SWIZZLE_NONE),
      make_tensor_map(out, cols, rows, side, side, CU_TENSOR_MAP_SWIZZLE_NONE), cols);
  CUDA_CHECK(cudaGetLastError());
}
