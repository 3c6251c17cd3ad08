// Sums segments of any lengths. Every thread gets the same number of values, and finds out to which
// segments they belong.
// Task: chapters/16-irregular/segmented_sum/task.hpp
#include "../../chapters/cuda_check.hpp"

constexpr int block_size = 256;
constexpr int values_per_thread = 16;

// The segment that holds `values[index]`.
__device__ int segment_of(int index, const int* starts, int segments) {
  // TODO: a binary search.
  return 0;
}

__global__ void sum_shares(const int* values, const int* starts, int* sums, int n, int segments) {
  // TODO: walk through this thread's values. Add to `sums` when a segment or the share ends.
}

void segmented_sum(const int* values, const int* starts, int* sums, int n, int segments) {
  // TODO: clear the sums, and launch the kernel if there are any values.
}
