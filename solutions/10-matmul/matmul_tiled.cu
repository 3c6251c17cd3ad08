// Multiplies two matrices tile by tile, so that a whole block shares each float that it loads.
#include "../../chapters/cuda_check.hpp"

constexpr int tile_size = 32;

// Zero adds nothing to a sum, so it can stand in for the cells beyond a matrix's edge.
__device__ float cell_or_zero(const float* matrix, int rows, int cols, int row, int col) {
  return row < rows && col < cols ? matrix[row * cols + col] : 0.0F;
}

__global__ void multiply(const float* a, const float* b, float* c, int m, int n, int k) {
  __shared__ float tile_a[tile_size][tile_size];
  __shared__ float tile_b[tile_size][tile_size];
  // A thread outside `c` must not return: it has cells to load for the others.
  const int row = blockIdx.y * tile_size + threadIdx.y;
  const int col = blockIdx.x * tile_size + threadIdx.x;

  float sum = 0.0F;
  for (int first_step = 0; first_step < k; first_step += tile_size) {
    tile_a[threadIdx.y][threadIdx.x] = cell_or_zero(a, m, k, row, first_step + threadIdx.x);
    tile_b[threadIdx.y][threadIdx.x] = cell_or_zero(b, k, n, first_step + threadIdx.y, col);
    __syncthreads();

    for (int step = 0; step < tile_size; ++step) {
      sum += tile_a[threadIdx.y][step] * tile_b[step][threadIdx.x];
    }
    // The next pass overwrites tiles that slower warps may still be reading.
    __syncthreads();
  }
  if (row < m && col < n) c[row * n + col] = sum;
}

void matmul_tiled(const float* a, const float* b, float* c, int m, int n, int k) {
  const dim3 block(tile_size, tile_size);
  const dim3 grid((n + tile_size - 1) / tile_size, (m + tile_size - 1) / tile_size);
  multiply<<<grid, block>>>(a, b, c, m, n, k);
  CUDA_CHECK(cudaGetLastError());
}
