// c = a + b for matrices that are tables of pointers to rows, all on the device.
// Task: chapters/03-row-pointers/row_pointers_add/task.hpp
#include "../../chapters/cuda_check.hpp"

constexpr int block_cols = 32;
constexpr int block_rows = 8;

__global__ void add_elements(const int* const* a, const int* const* b, int* const* c, int rows,
                             int cols) {
  // TODO: find this thread's row and column, and add the elements there, if there are any.
}

void row_pointers_add(const int* const* a, const int* const* b, int* const* c, int rows, int cols) {
  const dim3 block(block_cols, block_rows);
  const dim3 grid(1, 1);  // TODO: cover the matrix. x and y must mean what they do in the kernel.
  add_elements<<<grid, block>>>(a, b, c, rows, cols);
  CUDA_CHECK(cudaGetLastError());
}
