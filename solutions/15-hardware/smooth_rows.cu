// Smooths each row many times over. A block keeps its row in shared memory from the first round to
// the last, and the launch says how much that takes.
#include "../../chapters/cuda_check.hpp"

constexpr int block_size = 256;

__global__ void smooth(const int* in, int* out, int cols, int rounds) {
  // A block has only one dynamic array, so both copies of the row are cut from it.
  extern __shared__ int cells[];
  int* current = cells;
  int* next = cells + cols;

  const int row = blockIdx.x;
  for (int col = threadIdx.x; col < cols; col += block_size) current[col] = in[row * cols + col];
  __syncthreads();

  for (int round = 0; round < rounds; ++round) {
    for (int col = threadIdx.x; col < cols; col += block_size) {
      const int left = current[max(col - 1, 0)];
      const int right = current[min(col + 1, cols - 1)];
      next[col] = (left + 2 * current[col] + right) / 4;
    }
    __syncthreads();  // The next round reads what this one wrote, and overwrites what it read.
    int* const written = next;
    next = current;
    current = written;
  }

  for (int col = threadIdx.x; col < cols; col += block_size) out[row * cols + col] = current[col];
}

void smooth_rows(const int* in, int* out, int rows, int cols, int rounds) {
  const int bytes = 2 * cols * sizeof(int);
  // Without this, a launch with more than 48 KB is refused.
  CUDA_CHECK(cudaFuncSetAttribute(smooth, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
  smooth<<<rows, block_size, bytes>>>(in, out, cols, rounds);
  CUDA_CHECK(cudaGetLastError());
}
