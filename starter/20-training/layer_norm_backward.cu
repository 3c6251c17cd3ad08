// The gradients of a layer norm: one kernel sums along the rows, and another down the columns.
// Task: chapters/20-training/layer_norm_backward/task.hpp
#include "../../chapters/20-training/layer_norm_backward/task.hpp"
#include "../../chapters/cuda_check.hpp"

constexpr int warp_size = 32;
constexpr int block_size = 256;
constexpr int warps_per_block = block_size / warp_size;
constexpr int rows_per_strip = 64;
constexpr unsigned all_lanes = 0xffffffff;

// TODO: copy block_sum from your layer_norm.

__global__ void input_gradients(Saved saved, const float* d_out, float* d_in, int cols) {
  // TODO: find the two means of the block's row, and store its row of d_in.
}

__global__ void parameter_gradients(Saved saved, const float* d_out, Gradients gradients, int rows,
                                    int cols) {
  // TODO: add up one column of a strip of rows, and add the results to d_gain and d_bias.
}

void layer_norm_backward(Saved saved, const float* d_out, Gradients gradients, int rows, int cols) {
  // TODO: launch both kernels, and check the launches. What do d_gain and d_bias hold on entry?
}
