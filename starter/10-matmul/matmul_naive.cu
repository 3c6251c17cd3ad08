// Multiplies two matrices with one thread for each cell of the product.
// Task: chapters/10-matmul/matmul_naive/task.hpp
#include "../../chapters/cuda_check.hpp"

constexpr int block_cols = 32;
constexpr int block_rows = 8;

__global__ void multiply(const float* a, const float* b, float* c, int m, int n, int k) {
  // TODO: find this thread's row and column of `c`, with threadIdx.x running along a row.
  // TODO: add up the products of that row of `a` and that column of `b`, and store the sum.
}

void matmul_naive(const float* a, const float* b, float* c, int m, int n, int k) {
  const dim3 block(block_cols, block_rows);
  const dim3 grid((n + block_cols - 1) / block_cols, (m + block_rows - 1) / block_rows);
  multiply<<<grid, block>>>(a, b, c, m, n, k);
  CUDA_CHECK(cudaGetLastError());
}
