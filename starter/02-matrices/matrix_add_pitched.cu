// c = a + b for matrices whose rows are padded.
// Task: chapters/02-matrices/matrix_add_pitched/task.hpp
#include "../../chapters/cuda_check.hpp"

constexpr int block_cols = 32;
constexpr int block_rows = 8;

__global__ void add_elements(const float* a, size_t a_pitch, const float* b, size_t b_pitch,
                             float* c, size_t c_pitch, int rows, int cols) {
  // TODO: find this thread's row and column, and return if they are outside the matrix.

  // TODO: find where that row starts in each of the three matrices, and add the elements.
}

void matrix_add_pitched(const float* a, size_t a_pitch, const float* b, size_t b_pitch, float* c,
                        size_t c_pitch, int rows, int cols) {
  const dim3 block(block_cols, block_rows);
  const dim3 grid((cols + block_cols - 1) / block_cols, (rows + block_rows - 1) / block_rows);
  add_elements<<<grid, block>>>(a, a_pitch, b, b_pitch, c, c_pitch, rows, cols);
  CUDA_CHECK(cudaGetLastError());
}
