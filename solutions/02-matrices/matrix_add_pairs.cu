// c = a + b for matrices, with two elements for each thread.
#include "../../chapters/cuda_check.hpp"

constexpr int block_cols = 32;
constexpr int block_rows = 8;
constexpr int elements_per_thread = 2;
constexpr int cols_per_block = elements_per_thread * block_cols;

__global__ void add_pairs(const float* a, const float* b, float* c, int rows, int cols) {
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= rows) return;

  const int first_col = blockIdx.x * cols_per_block + threadIdx.x;
  for (int step = 0; step < elements_per_thread; ++step) {
    // A thread's elements lie a block's width apart, so at each step a warp touches neighbours.
    const int col = first_col + step * block_cols;
    // Each element has its own guard: the row may end between the two.
    if (col >= cols) return;
    const int index = row * cols + col;
    c[index] = a[index] + b[index];
  }
}

void matrix_add_pairs(const float* a, const float* b, float* c, int rows, int cols) {
  const int blocks_across = (cols + cols_per_block - 1) / cols_per_block;
  const int blocks_down = (rows + block_rows - 1) / block_rows;
  const dim3 block(block_cols, block_rows);
  const dim3 grid(blocks_across, blocks_down);
  add_pairs<<<grid, block>>>(a, b, c, rows, cols);
  CUDA_CHECK(cudaGetLastError());
}
