// Reductions along the rows of a matrix, with a thread, a warp or a block for each row.
// The launches cover the rows exactly.
#include <cfloat>

#include "buffers.cuh"

constexpr int rows = 16384;
constexpr int all_cols = 1536;
constexpr int threads = 128;
constexpr int warps = threads / warp_size;
constexpr float variance_floor = 1e-5f;

__device__ float warp_sum(float value) {
  for (int distance = warp_size / 2; distance > 0; distance /= 2) {
    value += __shfl_xor_sync(all_lanes, value, distance);
  }
  return value;
}

__device__ float warp_max(float value) {
  for (int distance = warp_size / 2; distance > 0; distance /= 2) {
    value = fmaxf(value, __shfl_xor_sync(all_lanes, value, distance));
  }
  return value;
}

__device__ float block_sum(float value) {
  __shared__ float warp_sums[warps];
  value = warp_sum(value);
  if (threadIdx.x % warp_size == 0) warp_sums[threadIdx.x / warp_size] = value;
  __syncthreads();
  float sum = 0.0f;
  // NOLINTNEXTLINE(modernize-loop-convert): this is the code that was timed.
  for (int warp = 0; warp < warps; ++warp) sum += warp_sums[warp];
  __syncthreads();  // The next call overwrites warp_sums.
  return sum;
}

// Subtracting the row's largest value keeps expf from overflowing.
extern "C" __global__ void softmax_thread_per_row(const float* matrix, float* out, int cols) {
  const int start = (blockIdx.x * blockDim.x + threadIdx.x) * cols;
  float largest = -FLT_MAX;
  for (int col = 0; col < cols; ++col) largest = fmaxf(largest, matrix[start + col]);
  float sum = 0.0f;
  for (int col = 0; col < cols; ++col) sum += expf(matrix[start + col] - largest);
  for (int col = 0; col < cols; ++col) out[start + col] = expf(matrix[start + col] - largest) / sum;
}

// Lanes take neighboring columns, so the accesses coalesce.
extern "C" __global__ void softmax_warp_per_row(const float* matrix, float* out, int cols) {
  const int lane = threadIdx.x % warp_size;
  const int start = (blockIdx.x * warps + threadIdx.x / warp_size) * cols;
  float largest = -FLT_MAX;
  for (int col = lane; col < cols; col += warp_size) largest = fmaxf(largest, matrix[start + col]);
  largest = warp_max(largest);
  float sum = 0.0f;
  for (int col = lane; col < cols; col += warp_size) sum += expf(matrix[start + col] - largest);
  const float scale = 1.0f / warp_sum(sum);
  for (int col = lane; col < cols; col += warp_size) {
    out[start + col] = expf(matrix[start + col] - largest) * scale;
  }
}

// Finding the mean first avoids the cancellation of a one-pass variance.
extern "C" __global__ void layer_norm_block_per_row(const float* matrix, const float* gain,
                                                    const float* bias, float* out, int cols) {
  const int start = blockIdx.x * cols;
  float sum = 0.0f;
  for (int col = threadIdx.x; col < cols; col += threads) sum += matrix[start + col];
  const float mean = block_sum(sum) / cols;
  float squares = 0.0f;
  for (int col = threadIdx.x; col < cols; col += threads) {
    const float deviation = matrix[start + col] - mean;
    squares += deviation * deviation;
  }
  const float scale = rsqrtf(block_sum(squares) / cols + variance_floor);
  for (int col = threadIdx.x; col < cols; col += threads) {
    out[start + col] = (matrix[start + col] - mean) * scale * gain[col] + bias[col];
  }
}

extern "C" __global__ void gemv_thread_per_row(const float* matrix, const float* vector, float* out,
                                               int cols) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0.0f;
  for (int col = 0; col < cols; ++col) sum += matrix[row * cols + col] * vector[col];
  out[row] = sum;
}

extern "C" __global__ void gemv_warp_per_row(const float* matrix, const float* vector, float* out,
                                             int cols) {
  const int lane = threadIdx.x % warp_size;
  const int row = blockIdx.x * warps + threadIdx.x / warp_size;
  float sum = 0.0f;
  for (int col = lane; col < cols; col += warp_size) sum += matrix[row * cols + col] * vector[col];
  sum = warp_sum(sum);
  if (lane == 0) out[row] = sum;
}

int main() {
  Buffers buffers;
  const float* matrix = buffers.filled<float>(rows * all_cols, random_signed);
  const float* vector = buffers.filled<float>(all_cols, random_signed);
  const float* gain = buffers.filled<float>(all_cols, random_unit);
  const float* bias = buffers.filled<float>(all_cols, random_signed);
  float* matrix_out = buffers.output<float>(rows * all_cols);
  float* vector_out = buffers.output<float>(rows);

  softmax_thread_per_row<<<rows / threads, threads>>>(matrix, matrix_out, all_cols);
  softmax_warp_per_row<<<rows / warps, threads>>>(matrix, matrix_out, all_cols);
  layer_norm_block_per_row<<<rows, threads>>>(matrix, gain, bias, matrix_out, all_cols);
  gemv_thread_per_row<<<rows / threads, threads>>>(matrix, vector, vector_out, all_cols);
  gemv_warp_per_row<<<rows / warps, threads>>>(matrix, vector, vector_out, all_cols);
}
