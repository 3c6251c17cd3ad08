// Multiplies two matrices with one thread for each cell of the product.
#include "../../chapters/cuda_check.hpp"

constexpr int block_cols = 32;
constexpr int block_rows = 8;

__global__ void multiply(const float* a, const float* b, float* c, int m, int n, int k) {
  // A warp runs along a row of `c`, so it shares one float of `a` and reads neighbours in `b`.
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= m || col >= n) return;

  float sum = 0.0F;
  for (int step = 0; step < k; ++step) sum += a[row * k + step] * b[step * n + col];
  c[row * n + col] = sum;
}

void matmul_naive(const float* a, const float* b, float* c, int m, int n, int k) {
  const dim3 block(block_cols, block_rows);
  const dim3 grid((n + block_cols - 1) / block_cols, (m + block_rows - 1) / block_rows);
  multiply<<<grid, block>>>(a, b, c, m, n, k);
  CUDA_CHECK(cudaGetLastError());
}
