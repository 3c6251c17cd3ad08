// Counts bytes at the speed of memory.
// Task: chapters/14-speed-of-light/histogram_fast/task.hpp
#include "../../chapters/cuda_check.hpp"

constexpr int bins = 256;

__global__ void count_bytes(const unsigned char* bytes, unsigned* counts, int n) {
  // TODO: clear copies of the bins in shared memory, laid out so that lanes never meet in a bank.
  // TODO: load 16 bytes at a time and count them, and then the up to 15 that are left.
  // TODO: add up each bin's copies, and add the result to counts.
}

void histogram_fast(const unsigned char* bytes, unsigned* counts, int n) {
  CUDA_CHECK(cudaMemsetAsync(counts, 0, bins * sizeof(unsigned)));
  // TODO: launch no more blocks than it takes to fill the GPU, and check the launch.
}
