// The softmax of each row, shifted by the row's maximum so that no exponential overflows.
#include "../../chapters/cuda_check.hpp"

constexpr int warp_size = 32;
constexpr int block_size = 256;
constexpr int warps_per_block = block_size / warp_size;
constexpr unsigned all_lanes = 0xffffffff;

// Every thread of the block must call this, and every thread gets the result.
__device__ float block_max(float value) {
  __shared__ float warp_maxima[warps_per_block];
  for (int bit = warp_size / 2; bit > 0; bit /= 2) {
    value = fmaxf(value, __shfl_xor_sync(all_lanes, value, bit));
  }
  if (threadIdx.x % warp_size == 0) warp_maxima[threadIdx.x / warp_size] = value;
  __syncthreads();
  for (const float warp_max : warp_maxima) value = fmaxf(value, warp_max);
  __syncthreads();  // All have read, so another call may overwrite the array.
  return value;
}

// The same, with a sum.
__device__ float block_sum(float value) {
  __shared__ float warp_sums[warps_per_block];
  for (int bit = warp_size / 2; bit > 0; bit /= 2) value += __shfl_xor_sync(all_lanes, value, bit);
  if (threadIdx.x % warp_size == 0) warp_sums[threadIdx.x / warp_size] = value;
  __syncthreads();
  float sum = 0;
  for (const float warp_sum : warp_sums) sum += warp_sum;
  __syncthreads();  // All have read, so another call may overwrite the array.
  return sum;
}

__global__ void softmax_rows(const float* logits, float* out, int cols) {
  const int row = blockIdx.x;
  const float* row_logits = logits + row * cols;

  float own_max = -INFINITY;
  for (int col = threadIdx.x; col < cols; col += block_size) {
    own_max = fmaxf(own_max, row_logits[col]);
  }
  const float row_max = block_max(own_max);

  // No term is above 1, and one is exactly 1, so the sum is neither infinite nor zero.
  float own_sum = 0;
  for (int col = threadIdx.x; col < cols; col += block_size) {
    own_sum += expf(row_logits[col] - row_max);
  }
  const float row_sum = block_sum(own_sum);

  for (int col = threadIdx.x; col < cols; col += block_size) {
    out[row * cols + col] = expf(row_logits[col] - row_max) / row_sum;
  }
}

void softmax(const float* logits, float* out, int rows, int cols) {
  softmax_rows<<<rows, block_size>>>(logits, out, cols);
  CUDA_CHECK(cudaGetLastError());
}
