// Transposes a matrix. The copy engine brings each tile in and takes it out again, edges included,
// and the threads only turn it over in shared memory.
#include "../../chapters/21-hopper/tma.hpp"
#include "../../chapters/cuda_check.hpp"

constexpr int tile_size = 32;  // A row of 128 bytes, which is the width of the swizzle.
constexpr int chunk_size = 4;  // The swizzle moves chunks of 16 bytes.
constexpr int chunks = tile_size / chunk_size;
constexpr int warps = 4;

__global__ void transpose(const __grid_constant__ CUtensorMap in,
                          const __grid_constant__ CUtensorMap out) {
  __shared__ alignas(1024) float4 tile[tile_size][chunks];
  __shared__ alignas(128) float turned[tile_size][tile_size];
  __shared__ Mbarrier loaded;
  const int first_row = blockIdx.x * tile_size;
  const int first_col = blockIdx.y * tile_size;
  const bool is_leader = threadIdx.x == 0 && threadIdx.y == 0;

  if (is_leader) {
    mbarrier_init(loaded, 1);
    fence_proxy_async();
    mbarrier_arrive_expect_tx(loaded, sizeof tile);
    tma_load(tile, in, first_row, first_col, loaded);
  }
  // Nobody may wait on the barrier before it is set up.
  __syncthreads();
  mbarrier_wait(loaded, 0);

  const int row = threadIdx.x;
  for (int chunk = threadIdx.y; chunk < chunks; chunk += warps) {
    const float4 cells = tile[row][chunk ^ (row % chunks)];
    const int col = chunk * chunk_size;
    turned[col][row] = cells.x;
    turned[col + 1][row] = cells.y;
    turned[col + 2][row] = cells.z;
    turned[col + 3][row] = cells.w;
  }
  fence_proxy_async();
  __syncthreads();

  if (is_leader) {
    tma_store(out, first_col, first_row, turned);
    tma_store_commit();
    // The block's shared memory must last until the copy has read it.
    tma_store_wait<0>();
  }
}

void transpose_tma(const float* in, float* out, int rows, int cols) {
  const CUtensorMap in_map =
      make_tensor_map(in, rows, cols, tile_size, tile_size, CU_TENSOR_MAP_SWIZZLE_128B);
  const CUtensorMap out_map =
      make_tensor_map(out, cols, rows, tile_size, tile_size, CU_TENSOR_MAP_SWIZZLE_NONE);
  const dim3 block(tile_size, warps);
  const dim3 grid((rows + tile_size - 1) / tile_size, (cols + tile_size - 1) / tile_size);
  transpose<<<grid, block>>>(in_map, out_map);
  CUDA_CHECK(cudaGetLastError());
}
