// The softmax of each row, shifted by the row's maximum so that no exponential overflows.
// Task: chapters/13-neural/softmax/task.hpp
#include "../../chapters/cuda_check.hpp"

constexpr int warp_size = 32;
constexpr int block_size = 256;
constexpr int warps_per_block = block_size / warp_size;
constexpr unsigned all_lanes = 0xffffffff;

// Every thread of the block must call this, and every thread gets the result.
__device__ float block_max(float value) {
  // TODO: reduce each warp, and then the warps' results.
  return value;
}

__device__ float block_sum(float value) {
  // TODO: the same, with a sum.
  return value;
}

__global__ void softmax_rows(const float* logits, float* out, int cols) {
  // TODO: find the maximum of the block's row.
  // TODO: add up the exponentials of the logits less that maximum.
  // TODO: store each exponential divided by the sum.
}

void softmax(const float* logits, float* out, int rows, int cols) {
  // TODO: launch a block for each row, and check the launch.
}
