// Sums a vector. Warps add in registers, and shared memory carries one sum from each warp.
// Task: chapters/05-reduction/reduce_shuffle/task.hpp
#include "../../chapters/cuda_check.hpp"

constexpr int warp_size = 32;
constexpr int block_size = 512;
constexpr unsigned all_lanes = 0xffffffff;

// All 32 lanes must call this. Only lane 0 gets the sum of their values.
__device__ int warp_sum(int value) {
  // TODO: fold the warp in half five times, with __shfl_down_sync.
  return value;
}

__global__ void add_blocks(const int* values, int* sum, int n) {
  // TODO: sum each warp, then the warps' sums, and add the block's result to *sum.
}

void reduce_shuffle(const int* values, int* sum, int n) {
  // TODO: clear *sum, launch the kernel, and check both.
}
