// Multiplies two matrices on tensor cores. A block stages tiles as halves, and each of its four
// warps sums one quarter of the block's tile of the product.
#include <mma.h>

#include "../../chapters/cuda_check.hpp"

namespace wmma = nvcuda::wmma;

constexpr int side = 16;       // Of a fragment.
constexpr int tile_size = 32;  // Also the lanes of a warp, so threadIdx.y numbers the warps.
constexpr int warps_across = tile_size / side;
constexpr int warps = warps_across * warps_across;
// Eight more cells spread a fragment's rows over the banks, and keep each row aligned.
constexpr int padded_size = tile_size + 8;

// Zero adds nothing to a sum, so it can stand in for the cells beyond a matrix's edge.
__device__ half cell_or_zero(const float* matrix, int rows, int cols, int row, int col) {
  return __float2half(row < rows && col < cols ? matrix[row * cols + col] : 0.0F);
}

__global__ void multiply(const float* a, const float* b, float* c, int m, int n, int k) {
  __shared__ alignas(32) half tile_a[tile_size][padded_size];
  __shared__ alignas(32) half tile_b[tile_size][padded_size];
  __shared__ alignas(32) float tile_c[tile_size][padded_size];
  const int first_row = blockIdx.y * tile_size;
  const int first_col = blockIdx.x * tile_size;
  const int warp_row = threadIdx.y / warps_across * side;
  const int warp_col = threadIdx.y % warps_across * side;
  const int col = threadIdx.x;

  wmma::fragment<wmma::accumulator, side, side, side, float> sums;
  wmma::fill_fragment(sums, 0.0F);
  for (int first_step = 0; first_step < k; first_step += tile_size) {
    for (int row = threadIdx.y; row < tile_size; row += warps) {
      tile_a[row][col] = cell_or_zero(a, m, k, first_row + row, first_step + col);
      tile_b[row][col] = cell_or_zero(b, k, n, first_step + row, first_col + col);
    }
    __syncthreads();

    for (int step = 0; step < tile_size; step += side) {
      wmma::fragment<wmma::matrix_a, side, side, side, half, wmma::row_major> from_a;
      wmma::fragment<wmma::matrix_b, side, side, side, half, wmma::row_major> from_b;
      wmma::load_matrix_sync(from_a, &tile_a[warp_row][step], padded_size);
      wmma::load_matrix_sync(from_b, &tile_b[step][warp_col], padded_size);
      wmma::mma_sync(sums, from_a, from_b, sums);
    }
    // The next pass overwrites tiles that slower warps may still be reading.
    __syncthreads();
  }

  // A fragment is stored whole, so it goes to shared memory, and only what fits goes on to `c`.
  wmma::store_matrix_sync(&tile_c[warp_row][warp_col], sums, padded_size, wmma::mem_row_major);
  __syncthreads();
  for (int row = threadIdx.y; row < tile_size; row += warps) {
    if (first_row + row < m && first_col + col < n) {
      c[(first_row + row) * n + first_col + col] = tile_c[row][col];
    }
  }
}

void matmul_tensor(const float* a, const float* b, float* c, int m, int n, int k) {
  const dim3 block(tile_size, warps);
  const dim3 grid((n + tile_size - 1) / tile_size, (m + tile_size - 1) / tile_size);
  multiply<<<grid, block>>>(a, b, c, m, n, k);
  CUDA_CHECK(cudaGetLastError());
}
