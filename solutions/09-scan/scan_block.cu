// Running sums of each row of a matrix. A row fits in one block.
#include "../../chapters/cuda_check.hpp"

constexpr int max_cols = 1024;

__global__ void scan_rows(const int* in, int* out, int cols) {
  __shared__ int sums[max_cols];
  const int row = blockIdx.x;
  const int col = threadIdx.x;
  sums[col] = in[row * cols + col];
  __syncthreads();

  // Before each round, a slot holds the sum of up to `stride` values that end at its own.
  for (int stride = 1; stride < cols; stride *= 2) {
    const int left = col >= stride ? sums[col - stride] : 0;
    __syncthreads();  // All have read, so the slots may change.
    sums[col] += left;
    __syncthreads();  // All have written, so the next round may read.
  }
  out[row * cols + col] = sums[col];
}

void scan_block(const int* in, int* out, int rows, int cols) {
  // With exactly one thread for each column, no thread is past the end.
  scan_rows<<<rows, cols>>>(in, out, cols);
  CUDA_CHECK(cudaGetLastError());
}
