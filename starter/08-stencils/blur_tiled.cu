// Blurs a picture. Each block stages its tile, and the halo round it, in shared memory.
// Task: chapters/08-stencils/blur_tiled/task.hpp
#include "../../chapters/cuda_check.hpp"

constexpr int radius = 2;
constexpr int tile_cols = 32;
constexpr int tile_rows = 16;

__global__ void blur(const unsigned char* picture, unsigned char* blurred, int rows, int cols) {
  // TODO: stage the tile and its halo, corners included. Beyond an edge, take the nearest pixel.
  // TODO: write the rounded mean of this thread's window, read from shared memory.
}

void blur_tiled(const unsigned char* picture, unsigned char* blurred, int rows, int cols) {
  const dim3 block(tile_cols, tile_rows);
  const dim3 grid((cols + tile_cols - 1) / tile_cols, (rows + tile_rows - 1) / tile_rows);
  blur<<<grid, block>>>(picture, blurred, rows, cols);
  CUDA_CHECK(cudaGetLastError());
}
