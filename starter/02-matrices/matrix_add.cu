// c = a + b for matrices, with one thread for each element.
// Task: chapters/02-matrices/matrix_add/task.hpp
#include "../../chapters/cuda_check.hpp"

constexpr int block_cols = 32;
constexpr int block_rows = 8;

__global__ void add_elements(const float* a, const float* b, float* c, int rows, int cols) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  // TODO: find this thread's row, and add the elements at (row, col), if there are any.
}

void matrix_add(const float* a, const float* b, float* c, int rows, int cols) {
  const dim3 block(block_cols, block_rows);
  const dim3 grid(1, 1);  // TODO: enough blocks, across and down, to cover the matrix.
  add_elements<<<grid, block>>>(a, b, c, rows, cols);
  CUDA_CHECK(cudaGetLastError());
}
