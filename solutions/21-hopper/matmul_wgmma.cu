// Multiplies halves with wgmma. The copy engine stages a tile of each factor, and two warpgroups
// each sum 64 rows of the block's tile of the product, straight from shared memory.
#include "../../chapters/21-hopper/tma.hpp"
#include "../../chapters/21-hopper/wgmma.hpp"
#include "../../chapters/cuda_check.hpp"

constexpr int warp_size = 32;
constexpr int warpgroup_size = 128;
constexpr int warp_rows = 16;
constexpr int wgmma_rows = 64;
constexpr int wgmma_depth = 16;
constexpr int tile_rows = 128;
constexpr int tile_cols = 128;
constexpr int tile_depth = 64;  // A row of 128 bytes, which is the width of the swizzle.
constexpr int block_size = tile_rows / wgmma_rows * warpgroup_size;
constexpr int sums_per_thread = wgmma_rows * tile_cols / warpgroup_size;

// Each four sums are a thread's share of 16 x 8 cells: two neighbours, and the two 8 rows below.
__device__ void store_sums(const float (&sums)[sums_per_thread], half* c, int m, int n,
                           int first_row, int first_col) {
  const int lane = threadIdx.x % warp_size;
#pragma unroll
  for (int index = 0; index < sums_per_thread; index += 2) {
    const int row = first_row + lane / 4 + index % 4 / 2 * 8;
    const int col = first_col + index / 4 * 8 + lane % 4 * 2;
    if (row < m && col < n) {
      *reinterpret_cast<half2*>(&c[row * n + col]) =
          __floats2half2_rn(sums[index], sums[index + 1]);
    }
  }
}

__global__ void multiply(const __grid_constant__ CUtensorMap a,
                         const __grid_constant__ CUtensorMap b, half* c, int m, int n, int k) {
  __shared__ alignas(1024) half tile_a[tile_rows][tile_depth];
  __shared__ alignas(1024) half tile_b[tile_cols][tile_depth];
  __shared__ Mbarrier loaded;
  const int first_row = blockIdx.y * tile_rows;
  const int first_col = blockIdx.x * tile_cols;
  const int group_row = threadIdx.x / warpgroup_size * wgmma_rows;

  if (threadIdx.x == 0) {
    mbarrier_init(loaded, 1);
    fence_proxy_async();
  }
  __syncthreads();

  float sums[sums_per_thread] = {};
  for (int pass = 0; pass * tile_depth < k; ++pass) {
    if (threadIdx.x == 0) {
      mbarrier_arrive_expect_tx(loaded, sizeof tile_a + sizeof tile_b);
      tma_load(tile_a, a, first_row, pass * tile_depth, loaded);
      tma_load(tile_b, b, first_col, pass * tile_depth, loaded);
    }
    mbarrier_wait(loaded, pass);

    wgmma_fence(sums);
#pragma unroll
    for (int step = 0; step < tile_depth; step += wgmma_depth) {
      wgmma(sums, describe_tile(&tile_a[group_row][step]), describe_tile(&tile_b[0][step]));
    }
    wgmma_commit();
    wgmma_wait<0>(sums);
    // The next pass overwrites tiles that the other warpgroup may still be reading.
    __syncthreads();
  }
  store_sums(sums, c, m, n, first_row + threadIdx.x / warp_size * warp_rows, first_col);
}

void matmul_wgmma(const half* a, const half* b, half* c, int m, int n, int k) {
  constexpr CUtensorMapSwizzle swizzle = CU_TENSOR_MAP_SWIZZLE_128B;
  const CUtensorMap a_map = make_tensor_map(a, m, k, tile_rows, tile_depth, swizzle);
  const CUtensorMap b_map = make_tensor_map(b, n, k, tile_cols, tile_depth, swizzle);
  const dim3 grid((n + tile_cols - 1) / tile_cols, (m + tile_rows - 1) / tile_rows);
  multiply<<<grid, block_size>>>(a_map, b_map, c, m, n, k);
  CUDA_CHECK(cudaGetLastError());
}
