// Sums a vector. Each block folds the upper half of what is left onto the lower half.
#include "../../chapters/cuda_check.hpp"

constexpr int block_size = 512;  // A power of two, so that every round pairs all that is left.

__global__ void add_blocks(const int* values, int* sum, int n) {
  __shared__ int partial[block_size];
  const int thread = threadIdx.x;
  const int index = blockIdx.x * blockDim.x + thread;
  // The tree reads every slot, so threads past the end bring a zero.
  partial[thread] = index < n ? values[index] : 0;
  __syncthreads();

  // The busy threads are neighbours and so are their slots: whole warps, and no bank conflicts.
  for (int stride = block_size / 2; stride > 0; stride /= 2) {
    // The upper half has no more to do. Once a whole warp has left, it costs nothing.
    if (thread >= stride) return;
    partial[thread] += partial[thread + stride];
    __syncthreads();
  }

  if (thread == 0) atomicAdd(sum, partial[0]);
}

void reduce_sequential(const int* values, int* sum, int n) {
  CUDA_CHECK(cudaMemset(sum, 0, sizeof(int)));
  const int blocks = (n + block_size - 1) / block_size;
  add_blocks<<<blocks, block_size>>>(values, sum, n);
  CUDA_CHECK(cudaGetLastError());
}
