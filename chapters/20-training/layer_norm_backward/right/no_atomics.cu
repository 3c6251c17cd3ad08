// A warp for each row, with the formula multiplied out. A block owns 32 columns, so its sums need
// no atomics, and are the same in every run.
#include "../task.hpp"

__global__ void along_rows(Saved saved, const float* d_out, float* d_in, int cols) {
  const int first = blockIdx.x * cols;
  float a = 0, b = 0;
  for (int col = threadIdx.x; col < cols; col += 32) {
    a += saved.gain[col] * d_out[first + col];
    b += saved.gain[col] * saved.normalized[first + col] * d_out[first + col];
  }
  for (int bit = 1; bit < 32; bit *= 2) {
    a += __shfl_xor_sync(~0U, a, bit);
    b += __shfl_xor_sync(~0U, b, bit);
  }
  const float factor = saved.scales[blockIdx.x] / cols;
  for (int col = threadIdx.x; col < cols; col += 32) {
    d_in[first + col] = factor * (cols * saved.gain[col] * d_out[first + col] -
                                  (a + b * saved.normalized[first + col]));
  }
}

constexpr int layers = 8;

__global__ void down_columns(Saved saved, const float* d_out, Gradients out, int rows, int cols) {
  __shared__ float gains[layers][32], biases[layers][32];
  const int col = blockIdx.x * 32 + threadIdx.x;
  float gain = 0, bias = 0;
  for (int row = threadIdx.y; row < rows && col < cols; row += layers) {
    gain += d_out[row * cols + col] * saved.normalized[row * cols + col];
    bias += d_out[row * cols + col];
  }
  gains[threadIdx.y][threadIdx.x] = gain;
  biases[threadIdx.y][threadIdx.x] = bias;
  __syncthreads();
  if (threadIdx.y > 0 || col >= cols) return;
  for (int layer = 1; layer < layers; ++layer) {
    gain += gains[layer][threadIdx.x];
    bias += biases[layer][threadIdx.x];
  }
  out.d_gain[col] = gain;
  out.d_bias[col] = bias;
}

void layer_norm_backward(Saved saved, const float* d_out, Gradients gradients, int rows, int cols) {
  down_columns<<<(cols + 31) / 32, dim3(32, layers)>>>(saved, d_out, gradients, rows, cols);
  along_rows<<<rows, 32>>>(saved, d_out, gradients.d_in, cols);
}
