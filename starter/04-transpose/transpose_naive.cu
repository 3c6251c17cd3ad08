// Transposes a matrix with one thread for each element.
// Task: chapters/04-transpose/transpose_naive/task.hpp
#include "../../chapters/cuda_check.hpp"

constexpr int block_cols = 32;
constexpr int block_rows = 8;

__global__ void transpose(const float* in, float* out, int rows, int cols) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  // TODO: if `in` has an element at (row, col), copy it to its place in `out`.
}

void transpose_naive(const float* in, float* out, int rows, int cols) {
  const dim3 block(block_cols, block_rows);
  const dim3 grid((cols + block_cols - 1) / block_cols, (rows + block_rows - 1) / block_rows);
  transpose<<<grid, block>>>(in, out, rows, cols);
  CUDA_CHECK(cudaGetLastError());
}
