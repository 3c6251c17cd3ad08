// c = a + b for matrices, with two elements for each thread.
// Task: chapters/02-matrices/matrix_add_pairs/task.hpp
#include "../../chapters/cuda_check.hpp"

constexpr int block_cols = 32;
constexpr int block_rows = 8;
constexpr int elements_per_thread = 2;
constexpr int cols_per_block = elements_per_thread * block_cols;

__global__ void add_pairs(const float* a, const float* b, float* c, int rows, int cols) {
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= rows) return;

  // TODO: pick this thread's two columns, and add the elements in those that exist.
}

void matrix_add_pairs(const float* a, const float* b, float* c, int rows, int cols) {
  const int blocks_across = 1;  // TODO: enough for a row, now that a block covers twice as much.
  const int blocks_down = (rows + block_rows - 1) / block_rows;
  const dim3 block(block_cols, block_rows);
  const dim3 grid(blocks_across, blocks_down);
  add_pairs<<<grid, block>>>(a, b, c, rows, cols);
  CUDA_CHECK(cudaGetLastError());
}
