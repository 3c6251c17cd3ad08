// Runs a filter along a signal. The filter's weights lie in constant memory.
// Task: chapters/08-stencils/convolve_1d/task.hpp
#include "../../chapters/cuda_check.hpp"

constexpr int largest_radius = 32;

// TODO: declare an array in constant memory that can hold the longest filter.

__global__ void apply_filter(const float* samples, float* filtered, int n, int radius) {
  // TODO: add up this thread's sample and its neighbours, each times its weight.
}

void convolve_1d(const float* samples, const float* filter, float* filtered, int n, int radius) {
  // TODO: copy the filter from the host to constant memory, launch the kernel, and check both.
}
