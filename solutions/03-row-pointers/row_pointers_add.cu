// c = a + b for matrices that are tables of pointers to rows, all on the device.
#include "../../chapters/cuda_check.hpp"

constexpr int block_cols = 32;
constexpr int block_rows = 8;

__global__ void add_elements(const int* const* a, const int* const* b, int* const* c, int rows,
                             int cols) {
  // x runs along a row, so a warp loads one pointer from each table, and then neighbouring ints.
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  // `row` guards the tables, and `col` the rows that they point to.
  if (row >= rows || col >= cols) return;
  c[row][col] = a[row][col] + b[row][col];
}

void row_pointers_add(const int* const* a, const int* const* b, int* const* c, int rows, int cols) {
  const dim3 block(block_cols, block_rows);
  const dim3 grid((cols + block_cols - 1) / block_cols, (rows + block_rows - 1) / block_rows);
  add_elements<<<grid, block>>>(a, b, c, rows, cols);
  CUDA_CHECK(cudaGetLastError());
}
