// Gives each row a mean of 0 and a variance of 1, and then a gain and a bias for each column.
#include "../../chapters/cuda_check.hpp"

constexpr int warp_size = 32;
constexpr int block_size = 256;
constexpr int warps_per_block = block_size / warp_size;
constexpr unsigned all_lanes = 0xffffffff;
constexpr float epsilon = 1e-5F;

// Every thread of the block must call this, and every thread gets the result.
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

__global__ void normalize_rows(const float* in, const float* gain, const float* bias, float* out,
                               int cols) {
  const int row = blockIdx.x;
  const float* row_in = in + row * cols;

  float own_sum = 0;
  for (int col = threadIdx.x; col < cols; col += block_size) own_sum += row_in[col];
  const float mean = block_sum(own_sum) / cols;

  // Subtract first and square afterwards, or a large mean swamps the variance.
  float own_squares = 0;
  for (int col = threadIdx.x; col < cols; col += block_size) {
    const float distance = row_in[col] - mean;
    own_squares += distance * distance;
  }
  const float variance = block_sum(own_squares) / cols;

  const float scale = rsqrtf(variance + epsilon);
  for (int col = threadIdx.x; col < cols; col += block_size) {
    out[row * cols + col] = (row_in[col] - mean) * scale * gain[col] + bias[col];
  }
}

void layer_norm(const float* in, const float* gain, const float* bias, float* out, int rows,
                int cols) {
  normalize_rows<<<rows, block_size>>>(in, gain, bias, out, cols);
  CUDA_CHECK(cudaGetLastError());
}
