// Sums ints exactly at the speed of memory.
// Task: chapters/14-speed-of-light/reduce_fast/task.hpp
#include "../../chapters/cuda_check.hpp"

__global__ void add_values(const int* values, long long* total, int n) {
  // TODO: start several 16-byte loads, and only then add their values, in 64 bits.
  // TODO: add the up to three values that follow the last whole quad.
  // TODO: add up the block's sums, and add the result to *total.
}

void reduce_fast(const int* values, long long* total, int n) {
  // TODO: clear *total, launch the kernel, and check both.
}
