// Sums segments of any lengths. Every thread gets the same number of values, and finds out to which
// segments they belong.
#include "../../chapters/cuda_check.hpp"

constexpr int warp_size = 32;
constexpr int block_size = 256;
constexpr int values_per_thread = 16;
constexpr int values_per_block = block_size * values_per_thread;
constexpr unsigned all_lanes = 0xffffffff;

// The last segment that starts at or before `index`. Any others that start there too are empty.
__device__ int segment_of(int index, const int* starts, int segments) {
  int low = 0;
  int high = segments - 1;
  while (low < high) {
    const int middle = (low + high + 1) / 2;
    if (starts[middle] <= index) {
      low = middle;
    } else {
      high = middle - 1;
    }
  }
  return low;
}

// All 32 lanes must call this. Neighbours with the same segment share one atomic.
__device__ void add_by_warp(int* sums, int segment, int sum) {
  const int lane = threadIdx.x % warp_size;
  for (int stride = 1; stride < warp_size; stride *= 2) {
    const int left_sum = __shfl_up_sync(all_lanes, sum, stride);
    const int left_segment = __shfl_up_sync(all_lanes, segment, stride);
    if (lane >= stride && left_segment == segment) sum += left_sum;
  }
  const int right_segment = __shfl_down_sync(all_lanes, segment, 1);
  if (lane == warp_size - 1 || right_segment != segment) atomicAdd(&sums[segment], sum);
}

__global__ void sum_shares(const int* values, const int* starts, int* sums, int n, int segments) {
  const int first = (blockIdx.x * block_size + threadIdx.x) * values_per_thread;
  const int end = min(first + values_per_thread, n);

  // Threads past the end stay for the shuffles, and bring a zero to the last segment.
  int segment = segment_of(first, starts, segments);
  int segment_end = starts[segment + 1];
  int sum = 0;
  for (int index = first; index < end; ++index) {
    if (index == segment_end) {
      atomicAdd(&sums[segment], sum);
      sum = 0;
      ++segment;
      // Thousands of empty segments may follow, so do not step through them.
      if (starts[segment + 1] == index) segment = segment_of(index, starts, segments);
      segment_end = starts[segment + 1];
    }
    sum += values[index];
  }
  add_by_warp(sums, segment, sum);
}

void segmented_sum(const int* values, const int* starts, int* sums, int n, int segments) {
  CUDA_CHECK(cudaMemset(sums, 0, segments * sizeof(int)));
  if (n == 0) return;
  const int blocks = (n + values_per_block - 1) / values_per_block;
  sum_shares<<<blocks, block_size>>>(values, starts, sums, n, segments);
  CUDA_CHECK(cudaGetLastError());
}
