// Each segment has a warp, however long it is.
#include "../../../cuda_check.hpp"

constexpr int warp_size = 32;
constexpr int warps_per_block = 8;

__global__ void sum_segments(const int* values, const int* starts, int* sums, int segments) {
  const int segment = blockIdx.x * warps_per_block + threadIdx.y;
  if (segment >= segments) return;
  const int end = starts[segment + 1];
  int sum = 0;
  for (int index = starts[segment] + threadIdx.x; index < end; index += warp_size) {
    sum += values[index];
  }
  for (int offset = warp_size / 2; offset > 0; offset /= 2) {
    sum += __shfl_down_sync(0xffffffff, sum, offset);
  }
  if (threadIdx.x == 0) sums[segment] = sum;
}

void segmented_sum(const int* values, const int* starts, int* sums, int /*n*/, int segments) {
  const int blocks = (segments + warps_per_block - 1) / warps_per_block;
  sum_segments<<<blocks, dim3(warp_size, warps_per_block)>>>(values, starts, sums, segments);
  CUDA_CHECK(cudaGetLastError());
}
