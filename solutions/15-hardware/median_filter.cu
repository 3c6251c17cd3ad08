// A median filter whose window stays in registers, because every index into it is a constant.
#include "../../chapters/cuda_check.hpp"

constexpr int radius = 3;
constexpr int side = 2 * radius + 1;
constexpr int window_size = side * side;
constexpr int middle = window_size / 2;
constexpr int block_cols = 32;
constexpr int block_rows = 8;

__device__ int nearest_inside(int index, int count) { return min(max(index, 0), count - 1); }

// Each pass carries the largest value that is left to the end. Which cells it compares does not
// depend on the values, so both loops can be written out.
__device__ int median(int (&window)[window_size]) {
#pragma unroll
  for (int last = window_size - 1; last >= middle; --last) {
#pragma unroll
    for (int slot = 0; slot < last; ++slot) {
      const int smaller = min(window[slot], window[slot + 1]);
      window[slot + 1] = max(window[slot], window[slot + 1]);
      window[slot] = smaller;
    }
  }
  return window[middle];
}

__global__ void filter(const unsigned char* in, unsigned char* out, int rows, int cols) {
  const int row = blockIdx.y * block_rows + threadIdx.y;
  const int col = blockIdx.x * block_cols + threadIdx.x;
  if (row >= rows || col >= cols) return;

  int window[window_size];
#pragma unroll
  for (int slot = 0; slot < window_size; ++slot) {
    const int in_row = nearest_inside(row + slot / side - radius, rows);
    const int in_col = nearest_inside(col + slot % side - radius, cols);
    window[slot] = in[in_row * cols + in_col];
  }
  out[row * cols + col] = median(window);
}

void median_filter(const unsigned char* in, unsigned char* out, int rows, int cols) {
  const dim3 grid((cols + block_cols - 1) / block_cols, (rows + block_rows - 1) / block_rows);
  filter<<<grid, dim3(block_cols, block_rows)>>>(in, out, rows, cols);
  CUDA_CHECK(cudaGetLastError());
}
