// Transposes a matrix tile by tile, so that warps read along rows and also write along rows.
#include "../../chapters/cuda_check.hpp"

constexpr int tile_size = 32;

__global__ void transpose(const float* in, float* out, int rows, int cols) {
  __shared__ float tile[tile_size][tile_size];
  const int first_row = blockIdx.y * tile_size;
  const int first_col = blockIdx.x * tile_size;

  // A thread outside `in` must not return: it may have an element of `out` to write.
  const int row = first_row + threadIdx.y;
  const int col = first_col + threadIdx.x;
  if (row < rows && col < cols) tile[threadIdx.y][threadIdx.x] = in[row * cols + col];

  // Each thread goes on to read a cell that another thread wrote.
  __syncthreads();

  // The tile's corner is mirrored, but threadIdx.x still runs along a row.
  const int out_row = first_col + threadIdx.y;
  const int out_col = first_row + threadIdx.x;
  if (out_row < cols && out_col < rows) {
    out[out_row * rows + out_col] = tile[threadIdx.x][threadIdx.y];
  }
}

void transpose_tiled(const float* in, float* out, int rows, int cols) {
  const dim3 block(tile_size, tile_size);
  const dim3 grid((cols + tile_size - 1) / tile_size, (rows + tile_size - 1) / tile_size);
  transpose<<<grid, block>>>(in, out, rows, cols);
  CUDA_CHECK(cudaGetLastError());
}
