// A tiled transpose without bank conflicts, in which each thread moves four elements.
#include "../../chapters/cuda_check.hpp"

constexpr int tile_size = 32;
constexpr int block_rows = 8;

__global__ void transpose(const float* in, float* out, int rows, int cols) {
  // The unused column starts each row one bank later, so a column's cells lie in 32 banks.
  __shared__ float tile[tile_size][tile_size + 1];
  const int first_row = blockIdx.y * tile_size;
  const int first_col = blockIdx.x * tile_size;

  const int col = first_col + threadIdx.x;
  for (int tile_row = threadIdx.y; tile_row < tile_size; tile_row += block_rows) {
    const int row = first_row + tile_row;
    if (row < rows && col < cols) tile[tile_row][threadIdx.x] = in[row * cols + col];
  }

  // Each thread goes on to read cells that other threads wrote.
  __syncthreads();

  // A column of the tile becomes part of a row of `out`.
  const int out_col = first_row + threadIdx.x;
  for (int tile_col = threadIdx.y; tile_col < tile_size; tile_col += block_rows) {
    const int out_row = first_col + tile_col;
    if (out_row < cols && out_col < rows) {
      out[out_row * rows + out_col] = tile[threadIdx.x][tile_col];
    }
  }
}

void transpose_padded(const float* in, float* out, int rows, int cols) {
  const dim3 block(tile_size, block_rows);
  // The grid counts tiles, which are taller than a block.
  const dim3 grid((cols + tile_size - 1) / tile_size, (rows + tile_size - 1) / tile_size);
  transpose<<<grid, block>>>(in, out, rows, cols);
  CUDA_CHECK(cudaGetLastError());
}
