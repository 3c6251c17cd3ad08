// Blurs a picture. Each block stages its tile, and the halo round it, in shared memory.
#include "../../chapters/cuda_check.hpp"

constexpr int radius = 2;
constexpr int window_side = 2 * radius + 1;
constexpr int window_pixels = window_side * window_side;

constexpr int tile_cols = 32;
constexpr int tile_rows = 16;
constexpr int staged_cols = tile_cols + 2 * radius;
constexpr int staged_rows = tile_rows + 2 * radius;

// The nearest position that lies inside a side of this length.
__device__ int nearest_inside(int position, int length) {
  return min(max(position, 0), length - 1);
}

__global__ void blur(const unsigned char* picture, unsigned char* blurred, int rows, int cols) {
  __shared__ unsigned char staged[staged_rows][staged_cols];
  const int first_row = blockIdx.y * tile_rows;
  const int first_col = blockIdx.x * tile_cols;

  // There are more cells to stage than threads, so some threads load two, or four at a corner.
  for (int y = threadIdx.y; y < staged_rows; y += tile_rows) {
    for (int x = threadIdx.x; x < staged_cols; x += tile_cols) {
      const int source_row = nearest_inside(first_row + y - radius, rows);
      const int source_col = nearest_inside(first_col + x - radius, cols);
      staged[y][x] = picture[source_row * cols + source_col];
    }
  }
  __syncthreads();

  const int row = first_row + threadIdx.y;
  const int col = first_col + threadIdx.x;
  if (row >= rows || col >= cols) return;

  // The halo shifts the tile by the radius, so a thread's window starts at the thread's own place.
  int sum = 0;
  for (int down = 0; down < window_side; ++down) {
    for (int across = 0; across < window_side; ++across) {
      sum += staged[threadIdx.y + down][threadIdx.x + across];
    }
  }
  blurred[row * cols + col] = (sum + window_pixels / 2) / window_pixels;
}

void blur_tiled(const unsigned char* picture, unsigned char* blurred, int rows, int cols) {
  const dim3 block(tile_cols, tile_rows);
  const dim3 grid((cols + tile_cols - 1) / tile_cols, (rows + tile_rows - 1) / tile_rows);
  blur<<<grid, block>>>(picture, blurred, rows, cols);
  CUDA_CHECK(cudaGetLastError());
}
