// Counts how often each value of a byte occurs. Each block keeps counts of its own, and adds them
// to the result at the end.
// Task: chapters/07-atomics/histogram_shared/task.hpp
#include "../../chapters/cuda_check.hpp"

constexpr int bins = 256;

__global__ void count_bytes(const unsigned char* bytes, unsigned* counts, int n) {
  // TODO: give the block its own bins in shared memory, and clear them.
  // TODO: count the block's share of the bytes in those.
  // TODO: add the block's bins to `counts`.
}

void histogram_shared(const unsigned char* bytes, unsigned* counts, int n) {
  // TODO: clear the counts, launch a grid in which each block gets many bytes, and check both.
}
