// Multiplies two matrices with a patch of the product for each thread, so that each float that a
// thread reads from shared memory serves several sums.
// Task: chapters/10-matmul/matmul_registers/task.hpp
#include "../../chapters/cuda_check.hpp"

constexpr int block_side = 16;
constexpr int patch_rows = 4;
constexpr int patch_cols = 4;
constexpr int tile_rows = block_side * patch_rows;
constexpr int tile_cols = block_side * patch_cols;
constexpr int tile_depth = block_side;

__global__ void multiply(const float* a, const float* b, float* c, int m, int n, int k) {
  // TODO: declare the two tiles in shared memory, and this thread's patch of sums.
  // TODO: walk along k: fill both tiles, with several cells for each thread to load.
  // TODO: for each step, read the floats that the patch needs once, and update all its sums.
  // TODO: store those cells of the patch that are inside `c`.
}

void matmul_registers(const float* a, const float* b, float* c, int m, int n, int k) {
  const dim3 block(block_side, block_side);
  const dim3 grid((n + tile_cols - 1) / tile_cols, (m + tile_rows - 1) / tile_rows);
  multiply<<<grid, block>>>(a, b, c, m, n, k);
  CUDA_CHECK(cudaGetLastError());
}
