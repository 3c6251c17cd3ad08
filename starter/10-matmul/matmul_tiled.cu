// Multiplies two matrices tile by tile, so that a whole block shares each float that it loads.
// Task: chapters/10-matmul/matmul_tiled/task.hpp
#include "../../chapters/cuda_check.hpp"

constexpr int tile_size = 32;

__global__ void multiply(const float* a, const float* b, float* c, int m, int n, int k) {
  // TODO: declare a tile of `a` and a tile of `b` in shared memory.
  // TODO: walk along k a tile at a time: fill both tiles, then add their part to this thread's sum.
  // TODO: store the sum, if this thread's cell is inside `c`.
}

void matmul_tiled(const float* a, const float* b, float* c, int m, int n, int k) {
  const dim3 block(tile_size, tile_size);
  const dim3 grid((n + tile_size - 1) / tile_size, (m + tile_size - 1) / tile_size);
  multiply<<<grid, block>>>(a, b, c, m, n, k);
  CUDA_CHECK(cudaGetLastError());
}
