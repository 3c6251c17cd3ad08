// c = a + b for matrices, with one thread for each element.
#include "../../chapters/cuda_check.hpp"

constexpr int block_cols = 32;
constexpr int block_rows = 8;

__global__ void add_elements(const float* a, const float* b, float* c, int rows, int cols) {
  // x runs along a row, so that the threads of a warp touch neighbouring addresses.
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  // The grid is rounded up to whole blocks both ways, so it overhangs two edges of the matrix.
  if (row >= rows || col >= cols) return;
  const int index = row * cols + col;
  c[index] = a[index] + b[index];
}

void matrix_add(const float* a, const float* b, float* c, int rows, int cols) {
  const dim3 block(block_cols, block_rows);
  const dim3 grid((cols + block_cols - 1) / block_cols, (rows + block_rows - 1) / block_rows);
  add_elements<<<grid, block>>>(a, b, c, rows, cols);
  CUDA_CHECK(cudaGetLastError());
}
