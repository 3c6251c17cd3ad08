// Gives each row a mean of 0 and a variance of 1, and then a gain and a bias for each column.
// Task: chapters/13-neural/layer_norm/task.hpp
#include "../../chapters/cuda_check.hpp"

constexpr int warp_size = 32;
constexpr int block_size = 256;
constexpr int warps_per_block = block_size / warp_size;
constexpr unsigned all_lanes = 0xffffffff;
constexpr float epsilon = 1e-5F;

// TODO: copy block_sum from your softmax.

__global__ void normalize_rows(const float* in, const float* gain, const float* bias, float* out,
                               int cols) {
  // TODO: find the mean of the block's row.
  // TODO: find its variance, in a way that survives a large mean.
  // TODO: store the normalized row, with the gain and the bias.
}

void layer_norm(const float* in, const float* gain, const float* bias, float* out, int rows,
                int cols) {
  // TODO: launch a block for each row, and check the launch.
}
