// Multiplies halves with wgmma. The copy engine stages a tile of each factor, and two warpgroups
// each sum 64 rows of the block's tile of the product, straight from shared memory.
// Task: chapters/21-hopper/matmul_wgmma/task.hpp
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

__global__ void multiply(const __grid_constant__ CUtensorMap a,
                         const __grid_constant__ CUtensorMap b, half* c, int m, int n, int k) {
  // TODO: declare a swizzled tile of each factor, a barrier, and this thread's sums.
  // TODO: walk along k: load both tiles, wait for them, and multiply them with wgmma.
  // TODO: round the sums to halves, and store those that lie inside `c`.
}

void matmul_wgmma(const half* a, const half* b, half* c, int m, int n, int k) {
  // TODO: describe both factors with make_tensor_map.
  const CUtensorMap a_map = {};
  const CUtensorMap b_map = {};
  const dim3 grid((n + tile_cols - 1) / tile_cols, (m + tile_rows - 1) / tile_rows);
  multiply<<<grid, block_size>>>(a_map, b_map, c, m, n, k);
  CUDA_CHECK(cudaGetLastError());
}
