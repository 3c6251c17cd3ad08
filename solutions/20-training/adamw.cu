// One AdamW update of every parameter, which loads and stores each array once.
#include <cmath>

#include "../../chapters/20-training/optimizer.hpp"
#include "../../chapters/cuda_check.hpp"

constexpr int block_size = 256;

__global__ void update(Parameters parameters, const float* gradients, int n, AdamSettings settings,
                       float mean_correction, float square_correction) {
  const int index = blockIdx.x * block_size + threadIdx.x;
  if (index >= n) return;
  // All loads come before the first store, so that they are in flight together.
  const float gradient = gradients[index];
  const float value = parameters.values[index];
  const float mean = settings.beta1 * parameters.means[index] + (1 - settings.beta1) * gradient;
  const float square =
      settings.beta2 * parameters.squares[index] + (1 - settings.beta2) * gradient * gradient;

  const float direction =
      mean * mean_correction / (sqrtf(square * square_correction) + settings.epsilon);
  parameters.values[index] =
      value - settings.learning_rate * (direction + settings.weight_decay * value);
  parameters.means[index] = mean;
  parameters.squares[index] = square;
}

// It is the same for all parameters, so the host works it out, once.
float correction_for(float beta, int step) {
  return static_cast<float>(1 / (1 - std::pow(beta, step)));
}

void adamw(Parameters parameters, const float* gradients, int n, AdamSettings settings, int step) {
  const int blocks = (n + block_size - 1) / block_size;
  update<<<blocks, block_size>>>(parameters, gradients, n, settings,
                                 correction_for(settings.beta1, step),
                                 correction_for(settings.beta2, step));
  CUDA_CHECK(cudaGetLastError());
}
