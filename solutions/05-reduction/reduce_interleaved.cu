// Sums a vector. Each block adds neighbours, then neighbouring pairs, and so on.
#include "../../chapters/cuda_check.hpp"

constexpr int block_size = 512;  // A power of two, so that every round pairs all that is left.

__global__ void add_blocks(const int* values, int* sum, int n) {
  __shared__ int partial[block_size];
  const int thread = threadIdx.x;
  const int index = blockIdx.x * blockDim.x + thread;
  // The tree reads every slot, so threads past the end bring a zero.
  partial[thread] = index < n ? values[index] : 0;
  __syncthreads();

  for (int stride = 1; stride < block_size; stride *= 2) {
    if (thread % (2 * stride) == 0) partial[thread] += partial[thread + stride];
    // The next round reads what other threads wrote in this one.
    __syncthreads();
  }

  if (thread == 0) atomicAdd(sum, partial[0]);
}

void reduce_interleaved(const int* values, int* sum, int n) {
  CUDA_CHECK(cudaMemset(sum, 0, sizeof(int)));
  const int blocks = (n + block_size - 1) / block_size;
  add_blocks<<<blocks, block_size>>>(values, sum, n);
  CUDA_CHECK(cudaGetLastError());
}
