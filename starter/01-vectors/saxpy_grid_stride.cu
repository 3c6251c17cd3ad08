// y = alpha * x + y, with a grid whose size does not depend on n.
// Task: chapters/01-vectors/saxpy_grid_stride/task.hpp
#include "../../chapters/cuda_check.hpp"

constexpr int block_size = 256;
constexpr int blocks = 128;

__global__ void scale_and_add(float alpha, const float* x, float* y, int n) {
  // TODO: loop over the elements that belong to this thread, and update each.
}

void saxpy_grid_stride(float alpha, const float* x, float* y, int n) {
  // TODO: launch `blocks` blocks of `block_size` threads, and check the launch.
}
