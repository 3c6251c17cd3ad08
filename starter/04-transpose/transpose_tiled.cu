// Transposes a matrix tile by tile, so that warps read along rows and also write along rows.
// Task: chapters/04-transpose/transpose_tiled/task.hpp
#include "../../chapters/cuda_check.hpp"

constexpr int tile_size = 32;

__global__ void transpose(const float* in, float* out, int rows, int cols) {
  // TODO: declare a tile in shared memory, and copy this block's part of `in` into it.
  // TODO: wait until the whole tile is there.
  // TODO: write the tile's columns to `out` as rows.
}

void transpose_tiled(const float* in, float* out, int rows, int cols) {
  const dim3 block(tile_size, tile_size);
  const dim3 grid((cols + tile_size - 1) / tile_size, (rows + tile_size - 1) / tile_size);
  transpose<<<grid, block>>>(in, out, rows, cols);
  CUDA_CHECK(cudaGetLastError());
}
