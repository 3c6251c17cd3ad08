// One box of a matrix comes in and goes out again by TMA, and then feeds one wgmma.
//   ./workbook run chapters/21-hopper/examples/one_box.cu --arch sm_90a
#include <cstdio>

#include "../../cuda_check.hpp"
#include "../tma.hpp"
#include "../wgmma.hpp"

constexpr int warpgroup_size = 128;
constexpr int rows = 100;  // Of the matrix, which is smaller than a box.
constexpr int cols = 16;
constexpr int box_rows = 128;
constexpr int box_cols = 64;

__global__ void double_cells(const __grid_constant__ CUtensorMap matrix) {
  __shared__ alignas(1024) half tile[box_rows][box_cols];
  __shared__ Mbarrier loaded;
  if (threadIdx.x == 0) {
    mbarrier_init(loaded, 1);
    fence_proxy_async();
    mbarrier_arrive_expect_tx(loaded, sizeof tile);
    tma_load(tile, matrix, 0, 0, loaded);
  }
  __syncthreads();  // The barrier is set up.
  mbarrier_wait(loaded, 0);

  // Every cell is treated alike, so it does not matter where the swizzle has put it.
  half* cells = &tile[0][0];
  for (int at = threadIdx.x; at < box_rows * box_cols; at += blockDim.x) cells[at] += cells[at];

  fence_proxy_async();  // The copy engine may see this thread's cells.
  __syncthreads();      // And everyone else's.
  if (threadIdx.x == 0) {
    tma_store(matrix, 0, 0, tile);
    tma_store_commit();
    tma_store_wait<0>();
  }
}

// Multiplies the first 64 rows by the transpose of all 128, and shows what thread 37 holds.
__global__ void multiply_rows(const __grid_constant__ CUtensorMap matrix, float* shown) {
  __shared__ alignas(1024) half tile[box_rows][box_cols];
  __shared__ Mbarrier ready;
  if (threadIdx.x == 0) {
    mbarrier_init(ready, 1);
    fence_proxy_async();
    mbarrier_arrive_expect_tx(ready, sizeof tile);
    tma_load(tile, matrix, 0, 0, ready);
  }
  __syncthreads();
  mbarrier_wait(ready, 0);

  float sums[64] = {};
  wgmma_fence(sums);
  wgmma(sums, describe_tile(&tile[0][0]), describe_tile(&tile[0][0]));
  wgmma_commit();
  wgmma_wait<0>(sums);
  if (threadIdx.x == 37) *shown = sums[6];
}

int main() {
  // Managed memory can be used by both the host and the device, which saves the copies here.
  half* cells = nullptr;
  float* shown = nullptr;
  CUDA_CHECK(cudaMallocManaged(&cells, rows * cols * sizeof(half)));
  CUDA_CHECK(cudaMallocManaged(&shown, sizeof(float)));
  // Once it is doubled, each row starts with its number, and has zeros after that.
  for (int row = 0; row < rows; ++row) {
    for (int col = 0; col < cols; ++col) cells[row * cols + col] = col == 0 ? row / 2.0F : 0.0F;
  }

  const CUtensorMap matrix =
      make_tensor_map(cells, rows, cols, box_rows, box_cols, CU_TENSOR_MAP_SWIZZLE_128B);
  double_cells<<<1, warpgroup_size>>>(matrix);
  multiply_rows<<<1, warpgroup_size>>>(matrix, shown);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());
  std::printf("Thread 37 holds %g in sums[6].\n", *shown);

  const bool is_right = *shown == 25 * 10;
  CUDA_CHECK(cudaFree(cells));
  CUDA_CHECK(cudaFree(shown));
  return is_right ? 0 : 1;
}
