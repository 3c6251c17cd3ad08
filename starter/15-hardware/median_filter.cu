// A median filter whose window stays in registers, because every index into it is a constant.
// Task: chapters/15-hardware/median_filter/task.hpp
#include "../../chapters/cuda_check.hpp"

constexpr int radius = 3;
constexpr int side = 2 * radius + 1;
constexpr int window_size = side * side;
constexpr int middle = window_size / 2;
constexpr int block_cols = 32;
constexpr int block_rows = 8;

__device__ int nearest_inside(int index, int count) { return min(max(index, 0), count - 1); }

// `window` is a reference to the caller's array. The compiler copies this function into the kernel.
__device__ int median(int (&window)[window_size]) {
  // TODO: sort far enough to find the middle value, with indices that never depend on the values.
  return window[middle];
}

__global__ void filter(const unsigned char* in, unsigned char* out, int rows, int cols) {
  const int row = blockIdx.y * block_rows + threadIdx.y;
  const int col = blockIdx.x * block_cols + threadIdx.x;
  if (row >= rows || col >= cols) return;

  // TODO: read the window into an array, and store its median.
}

void median_filter(const unsigned char* in, unsigned char* out, int rows, int cols) {
  const dim3 grid((cols + block_cols - 1) / block_cols, (rows + block_rows - 1) / block_rows);
  filter<<<grid, dim3(block_cols, block_rows)>>>(in, out, rows, cols);
  CUDA_CHECK(cudaGetLastError());
}
