// One step of training: product, layer norm, ReLU, product and loss, then all of it backwards.
// The rows are short, so one warp takes each, and no reduction needs shared memory.
#include <cmath>

#include "../../chapters/20-training/train_step/task.hpp"
#include "../../chapters/cuda_check.hpp"

constexpr int warp_size = 32;
constexpr int block_size = 256;
constexpr int tile_side = 16;
constexpr unsigned all_lanes = 0xffffffff;
constexpr float norm_epsilon = 1e-5F;

int blocks_for(int threads, int per_block) { return (threads + per_block - 1) / per_block; }

// A matrix in any layout. Swapping its sides and its strides transposes it, and moves no data.
struct View {
  const float* cells;
  int rows, cols;
  int row_stride, col_stride;

  __device__ float at(int row, int col) const { return cells[row * row_stride + col * col_stride]; }
  View transposed() const { return {cells, cols, rows, col_stride, row_stride}; }
};

View row_major(const float* cells, int rows, int cols) { return {cells, rows, cols, cols, 1}; }

__global__ void multiply_views(View a, View b, float* product) {
  const int col = blockIdx.x * tile_side + threadIdx.x;
  const int row = blockIdx.y * tile_side + threadIdx.y;
  if (row >= a.rows || col >= b.cols) return;
  float sum = 0;
  for (int inner = 0; inner < a.cols; ++inner) sum += a.at(row, inner) * b.at(inner, col);
  product[row * b.cols + col] = sum;
}

void multiply(View a, View b, float* product) {
  const dim3 grid(blocks_for(b.cols, tile_side), blocks_for(a.rows, tile_side));
  multiply_views<<<grid, dim3(tile_side, tile_side)>>>(a, b, product);
  CUDA_CHECK(cudaGetLastError());
}

__device__ float warp_sum(float value) {
  for (int bit = warp_size / 2; bit > 0; bit /= 2) value += __shfl_xor_sync(all_lanes, value, bit);
  return value;
}

__device__ float warp_max(float value) {
  for (int bit = warp_size / 2; bit > 0; bit /= 2) {
    value = fmaxf(value, __shfl_xor_sync(all_lanes, value, bit));
  }
  return value;
}

// The layer norm with its ReLU: its parameters, and all that its forward pass leaves.
struct NormLayer {
  const float* gain;
  const float* bias;
  float* normalized;
  float* scales;
  float* h;
  int rows, cols;
};

__global__ void norm_forward(const float* z, NormLayer layer) {
  const int row = blockIdx.x;
  const int cols = layer.cols;
  const float* row_z = z + row * cols;

  float sum = 0;
  for (int col = threadIdx.x; col < cols; col += warp_size) sum += row_z[col];
  const float mean = warp_sum(sum) / cols;
  float squares = 0;
  for (int col = threadIdx.x; col < cols; col += warp_size) {
    squares += (row_z[col] - mean) * (row_z[col] - mean);
  }
  const float scale = rsqrtf(warp_sum(squares) / cols + norm_epsilon);

  if (threadIdx.x == 0) layer.scales[row] = scale;
  for (int col = threadIdx.x; col < cols; col += warp_size) {
    const float normalized = (row_z[col] - mean) * scale;
    layer.normalized[row * cols + col] = normalized;
    layer.h[row * cols + col] = fmaxf(normalized * layer.gain[col] + layer.bias[col], 0);
  }
}

__global__ void judge_rows(const float* logits, Batch batch, int cols, float* d_logits,
                           float* total_loss) {
  const int row = blockIdx.x;
  const float* row_logits = logits + row * cols;
  const int label = batch.labels[row];

  float highest = -INFINITY;
  for (int col = threadIdx.x; col < cols; col += warp_size) {
    highest = fmaxf(highest, row_logits[col]);
  }
  highest = warp_max(highest);
  float sum = 0;
  for (int col = threadIdx.x; col < cols; col += warp_size) sum += expf(row_logits[col] - highest);
  sum = warp_sum(sum);

  if (threadIdx.x == 0) atomicAdd(total_loss, logf(sum) + (highest - row_logits[label]));
  for (int col = threadIdx.x; col < cols; col += warp_size) {
    const float probability = expf(row_logits[col] - highest) / sum;
    d_logits[row * cols + col] = (col == label ? probability - 1 : probability) / batch.rows;
  }
}

// The gradient before the ReLU. Where that gave 0, its input had no effect on the loss.
__device__ float before_relu(const NormLayer& layer, const float* d_h, int cell) {
  return layer.h[cell] > 0 ? d_h[cell] : 0;
}

__global__ void norm_backward_rows(NormLayer layer, const float* d_h, float* d_z) {
  const int row = blockIdx.x;
  const int cols = layer.cols;

  float sum_g = 0;
  float sum_product = 0;
  for (int col = threadIdx.x; col < cols; col += warp_size) {
    const float g = before_relu(layer, d_h, row * cols + col) * layer.gain[col];
    sum_g += g;
    sum_product += g * layer.normalized[row * cols + col];
  }
  const float mean_g = warp_sum(sum_g) / cols;
  const float mean_product = warp_sum(sum_product) / cols;

  for (int col = threadIdx.x; col < cols; col += warp_size) {
    const int cell = row * cols + col;
    const float g = before_relu(layer, d_h, cell) * layer.gain[col];
    d_z[cell] = layer.scales[row] * (g - mean_g - layer.normalized[cell] * mean_product);
  }
}

// A batch is small, so one thread adds up a whole column.
__global__ void norm_backward_cols(NormLayer layer, const float* d_h, float* d_gain,
                                   float* d_bias) {
  const int col = blockIdx.x * warp_size + threadIdx.x;
  if (col >= layer.cols) return;
  float gain_sum = 0;
  float bias_sum = 0;
  for (int row = 0; row < layer.rows; ++row) {
    const int cell = row * layer.cols + col;
    const float d_out = before_relu(layer, d_h, cell);
    gain_sum += d_out * layer.normalized[cell];
    bias_sum += d_out;
  }
  d_gain[col] = gain_sum;
  d_bias[col] = bias_sum;
}

// `mean_weight` and `square_weight` are 1 - beta^step.
__global__ void update(Parameters parameters, const float* gradients, int n, AdamSettings settings,
                       float mean_weight, float square_weight) {
  const int index = blockIdx.x * block_size + threadIdx.x;
  if (index >= n) return;
  const float gradient = gradients[index];
  float& mean = parameters.means[index];
  float& square = parameters.squares[index];
  float& value = parameters.values[index];
  mean = settings.beta1 * mean + (1 - settings.beta1) * gradient;
  square = settings.beta2 * square + (1 - settings.beta2) * gradient * gradient;
  const float direction = mean / mean_weight / (sqrtf(square / square_weight) + settings.epsilon);
  value -= settings.learning_rate * (direction + settings.weight_decay * value);
}

// Device floats that are freed at the end of their scope.
struct Scratch {
  float* cells = nullptr;

  explicit Scratch(int count) { CUDA_CHECK(cudaMalloc(&cells, count * sizeof(float))); }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { CUDA_CHECK(cudaFree(cells)); }
};

float train_step(Network network, Parameters parameters, Batch batch, AdamSettings settings,
                 int step) {
  const auto [features, hidden, classes] = network;
  const int rows = batch.rows;
  // Where each part starts, in the parameters and in their gradients.
  const int gain_at = features * hidden;
  const int bias_at = gain_at + hidden;
  const int w2_at = bias_at + hidden;
  const int n = w2_at + hidden * classes;

  const Scratch z(rows * hidden), normalized(rows * hidden), scales(rows), h(rows * hidden);
  const Scratch logits(rows * classes), total_loss(1);
  const Scratch d_logits(rows * classes), d_h(rows * hidden), d_z(rows * hidden), gradients(n);

  const View x = row_major(batch.x, rows, features);
  const View w1 = row_major(parameters.values, features, hidden);
  const View w2 = row_major(parameters.values + w2_at, hidden, classes);
  const View h_view = row_major(h.cells, rows, hidden);
  const View d_logits_view = row_major(d_logits.cells, rows, classes);
  const float* gain = parameters.values + gain_at;
  const float* bias = parameters.values + bias_at;
  const NormLayer layer = {gain, bias, normalized.cells, scales.cells, h.cells, rows, hidden};

  // Forwards.
  multiply(x, w1, z.cells);
  norm_forward<<<rows, warp_size>>>(z.cells, layer);
  CUDA_CHECK(cudaGetLastError());
  multiply(h_view, w2, logits.cells);
  CUDA_CHECK(cudaMemset(total_loss.cells, 0, sizeof(float)));
  judge_rows<<<rows, warp_size>>>(logits.cells, batch, classes, d_logits.cells, total_loss.cells);
  CUDA_CHECK(cudaGetLastError());

  // Backwards.
  multiply(h_view.transposed(), d_logits_view, gradients.cells + w2_at);
  multiply(d_logits_view, w2.transposed(), d_h.cells);
  norm_backward_rows<<<rows, warp_size>>>(layer, d_h.cells, d_z.cells);
  CUDA_CHECK(cudaGetLastError());
  norm_backward_cols<<<blocks_for(hidden, warp_size), warp_size>>>(
      layer, d_h.cells, gradients.cells + gain_at, gradients.cells + bias_at);
  CUDA_CHECK(cudaGetLastError());
  multiply(x.transposed(), row_major(d_z.cells, rows, hidden), gradients.cells);

  // Only now may the parameters change, since the backward pass has read them.
  update<<<blocks_for(n, block_size), block_size>>>(parameters, gradients.cells, n, settings,
                                                    1 - std::pow(settings.beta1, step),
                                                    1 - std::pow(settings.beta2, step));
  CUDA_CHECK(cudaGetLastError());

  float total = 0;
  CUDA_CHECK(cudaMemcpy(&total, total_loss.cells, sizeof total, cudaMemcpyDeviceToHost));
  return total / rows;
}
