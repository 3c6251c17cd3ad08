// Sums a vector. Each block adds neighbours, then neighbouring pairs, and so on.
// Task: chapters/05-reduction/reduce_interleaved/task.hpp
#include "../../chapters/cuda_check.hpp"

constexpr int block_size = 512;  // A power of two, so that every round pairs all that is left.

__global__ void add_blocks(const int* values, int* sum, int n) {
  // TODO: give each thread a slot in shared memory, and fill every slot.
  // TODO: add the slots in pairs, 1 apart, then 2 apart, then 4, until the first holds them all.
  // TODO: let one thread add the block's result to *sum.
}

void reduce_interleaved(const int* values, int* sum, int n) {
  CUDA_CHECK(cudaMemset(sum, 0, sizeof(int)));
  const int blocks = (n + block_size - 1) / block_size;
  add_blocks<<<blocks, block_size>>>(values, sum, n);
  CUDA_CHECK(cudaGetLastError());
}
