// Sums a vector. Warps add in registers, and shared memory carries one sum from each warp.
#include "../../chapters/cuda_check.hpp"

constexpr int warp_size = 32;
constexpr int block_size = 512;
constexpr int warps_per_block = block_size / warp_size;
constexpr unsigned all_lanes = 0xffffffff;

// All 32 lanes must call this. Only lane 0 gets the sum of their values.
__device__ int warp_sum(int value) {
  for (int offset = warp_size / 2; offset > 0; offset /= 2) {
    value += __shfl_down_sync(all_lanes, value, offset);
  }
  return value;
}

__global__ void add_blocks(const int* values, int* sum, int n) {
  __shared__ int warp_sums[warps_per_block];
  const int lane = threadIdx.x % warp_size;
  const int warp = threadIdx.x / warp_size;
  const int index = blockIdx.x * blockDim.x + threadIdx.x;

  // Threads past the end stay for the shuffles, and bring a zero.
  const int own_warp_sum = warp_sum(index < n ? values[index] : 0);
  if (lane == 0) warp_sums[warp] = own_warp_sum;
  __syncthreads();

  // The first warp adds up the warps' sums in the same way.
  if (warp == 0) {
    const int block_sum = warp_sum(lane < warps_per_block ? warp_sums[lane] : 0);
    if (lane == 0) atomicAdd(sum, block_sum);
  }
}

void reduce_shuffle(const int* values, int* sum, int n) {
  CUDA_CHECK(cudaMemset(sum, 0, sizeof(int)));
  const int blocks = (n + block_size - 1) / block_size;
  add_blocks<<<blocks, block_size>>>(values, sum, n);
  CUDA_CHECK(cudaGetLastError());
}
