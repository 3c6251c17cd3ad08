// The mean cross-entropy of rows of logits, and its gradient.
// Task: chapters/20-training/cross_entropy/task.hpp
#include "../../chapters/cuda_check.hpp"

constexpr int warp_size = 32;
constexpr int block_size = 256;
constexpr int warps_per_block = block_size / warp_size;
constexpr unsigned all_lanes = 0xffffffff;

// TODO: copy the reductions of your softmax.

__global__ void judge_rows(const float* logits, const int* labels, float* gradient, int rows,
                           int cols) {
  // TODO: find the maximum of the block's row, and the sum of its shifted exponentials.
  // TODO: let one thread add the row's loss to a total.
  // TODO: store the row of the gradient.
}

float cross_entropy(const float* logits, const int* labels, float* gradient, int rows, int cols) {
  // TODO: clear the total, launch a block for each row, fetch the total, and return the mean.
  return 0;
}
