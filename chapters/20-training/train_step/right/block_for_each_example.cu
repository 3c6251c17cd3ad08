// One block takes an example all the way forwards and back, in shared memory, and adds its share
// of every gradient with atomics.
#include "../task.hpp"

constexpr int widest = 512;
constexpr int threads = 32;

__device__ float total_of(float value) {
  for (int bit = 1; bit < threads; bit *= 2) value += __shfl_xor_sync(~0U, value, bit);
  return value;
}

// `d` has the layout of `w1`, and then one more cell for the loss.
__global__ void learn(Network net, const float* w1, Batch batch, float* d) {
  __shared__ float normal[widest], h[widest], scores[widest], g[widest];
  const int width = net.hidden, lane = threadIdx.x;
  const float* x = batch.x + blockIdx.x * net.features;
  const float* gain = w1 + net.features * width;
  const float* bias = gain + width;
  const float* w2 = bias + width;
  const auto add = [=](const float* parameter, float share) {
    atomicAdd(d + (parameter - w1), share / batch.rows);
  };

  float sum = 0, squares = 0;
  for (int j = lane; j < width; j += threads) {
    float z = 0;
    for (int i = net.features - 1; i >= 0; --i) z += x[i] * w1[i * width + j];
    sum += normal[j] = z;
  }
  const float mean = total_of(sum) / width;
  for (int j = lane; j < width; j += threads) squares += (normal[j] - mean) * (normal[j] - mean);
  const float deviation = sqrtf(total_of(squares) / width + 1e-5F);
  for (int j = lane; j < width; j += threads) {
    normal[j] = (normal[j] - mean) / deviation;
    h[j] = fmaxf(0, normal[j] * gain[j] + bias[j]);
  }
  __syncthreads();

  float top = -INFINITY, powers = 0;
  for (int k = lane; k < net.classes; k += threads) {
    float score = 0;
    for (int j = 0; j < width; ++j) score += h[j] * w2[j * net.classes + k];
    top = fmaxf(top, scores[k] = score);
  }
  for (int bit = 1; bit < threads; bit *= 2) top = fmaxf(top, __shfl_xor_sync(~0U, top, bit));
  for (int k = lane; k < net.classes; k += threads) powers += __expf(scores[k] - top);
  const float log_sum = top + __logf(total_of(powers));
  for (int k = lane; k < net.classes; k += threads) {
    const bool is_label = k == batch.labels[blockIdx.x];
    if (is_label) add(w2 + width * net.classes, log_sum - scores[k]);
    scores[k] = __expf(scores[k] - log_sum) - is_label;
  }
  __syncthreads();

  float a = 0, b = 0;
  for (int j = lane; j < width; j += threads) {
    float d_h = 0;
    for (int k = 0; k < net.classes && h[j] > 0; ++k) {
      d_h += scores[k] * w2[j * net.classes + k];
      add(w2 + j * net.classes + k, h[j] * scores[k]);
    }
    add(gain + j, d_h * normal[j]);
    add(bias + j, d_h);
    a += g[j] = d_h * gain[j];
    b += g[j] * normal[j];
  }
  a = total_of(a);
  b = total_of(b);
  for (int j = lane; j < width; j += threads) {
    const float d_z = (g[j] - (a + normal[j] * b) / width) / deviation;
    for (int i = 0; i < net.features; ++i) add(w1 + i * width + j, x[i] * d_z);
  }
}

__global__ void descend(Parameters p, const float* d, int n, AdamSettings s, float step) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  p.means[i] += (1 - s.beta1) * (d[i] - p.means[i]);
  p.squares[i] += (1 - s.beta2) * (d[i] * d[i] - p.squares[i]);
  p.values[i] *= 1 - s.learning_rate * s.weight_decay;
  p.values[i] -= s.learning_rate * p.means[i] / (1 - powf(s.beta1, step)) /
                 (sqrtf(p.squares[i] / (1 - powf(s.beta2, step))) + s.epsilon);
}

float train_step(Network network, Parameters parameters, Batch batch, AdamSettings settings,
                 int step) {
  const int n = (network.features + 2 + network.classes) * network.hidden;
  float* d = nullptr;
  cudaMalloc(&d, (n + 1) * sizeof(float));
  cudaMemset(d, 0, (n + 1) * sizeof(float));
  learn<<<batch.rows, threads>>>(network, parameters.values, batch, d);
  descend<<<(n + 127) / 128, 128>>>(parameters, d, n, settings, step);
  float loss = 0;
  cudaMemcpy(&loss, d + n, sizeof loss, cudaMemcpyDeviceToHost);
  cudaFree(d);
  return loss;
}
