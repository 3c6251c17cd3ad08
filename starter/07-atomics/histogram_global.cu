// Counts how often each value of a byte occurs, with one atomic for each byte.
// Task: chapters/07-atomics/histogram_global/task.hpp
#include "../../chapters/cuda_check.hpp"

constexpr int bins = 256;

__global__ void count_bytes(const unsigned char* bytes, unsigned* counts, int n) {
  // TODO: add one to the bin of this thread's byte, if it has one.
}

void histogram_global(const unsigned char* bytes, unsigned* counts, int n) {
  // TODO: clear the counts, launch the kernel, and check both.
}
