// Multiplies two matrices with a patch of the product for each thread, so that each float that a
// thread reads from shared memory serves several sums.
#include "../../chapters/cuda_check.hpp"

constexpr int block_side = 16;
constexpr int patch_rows = 4;
constexpr int patch_cols = 4;
constexpr int tile_rows = block_side * patch_rows;
constexpr int tile_cols = block_side * patch_cols;
constexpr int tile_depth = block_side;

// Zero adds nothing to a sum, so it can stand in for the cells beyond a matrix's edge.
__device__ float cell_or_zero(const float* matrix, int rows, int cols, int row, int col) {
  return row < rows && col < cols ? matrix[row * cols + col] : 0.0F;
}

// A thread's rows, and its columns, lie block_side apart. So neighbouring threads have neighbouring
// columns, which keeps shared loads free of conflicts and stores coalesced.
__global__ void multiply(const float* a, const float* b, float* c, int m, int n, int k) {
  __shared__ float tile_a[tile_rows][tile_depth];
  __shared__ float tile_b[tile_depth][tile_cols];
  const int first_row = blockIdx.y * tile_rows;
  const int first_col = blockIdx.x * tile_cols;

  float sums[patch_rows][patch_cols] = {};
  for (int first_step = 0; first_step < k; first_step += tile_depth) {
    for (int row = threadIdx.y; row < tile_rows; row += block_side) {
      tile_a[row][threadIdx.x] = cell_or_zero(a, m, k, first_row + row, first_step + threadIdx.x);
    }
    for (int col = threadIdx.x; col < tile_cols; col += block_side) {
      tile_b[threadIdx.y][col] = cell_or_zero(b, k, n, first_step + threadIdx.y, first_col + col);
    }
    __syncthreads();

    for (int step = 0; step < tile_depth; ++step) {
      float from_b[patch_cols];
      for (int across = 0; across < patch_cols; ++across) {
        from_b[across] = tile_b[step][across * block_side + threadIdx.x];
      }
      for (int down = 0; down < patch_rows; ++down) {
        const float from_a = tile_a[down * block_side + threadIdx.y][step];
        for (int across = 0; across < patch_cols; ++across) {
          sums[down][across] += from_a * from_b[across];
        }
      }
    }
    // The next pass overwrites tiles that slower warps may still be reading.
    __syncthreads();
  }

  for (int down = 0; down < patch_rows; ++down) {
    for (int across = 0; across < patch_cols; ++across) {
      const int row = first_row + down * block_side + threadIdx.y;
      const int col = first_col + across * block_side + threadIdx.x;
      if (row < m && col < n) c[row * n + col] = sums[down][across];
    }
  }
}

void matmul_registers(const float* a, const float* b, float* c, int m, int n, int k) {
  const dim3 block(block_side, block_side);
  const dim3 grid((n + tile_cols - 1) / tile_cols, (m + tile_rows - 1) / tile_rows);
  multiply<<<grid, block>>>(a, b, c, m, n, k);
  CUDA_CHECK(cudaGetLastError());
}
