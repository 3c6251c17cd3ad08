// A fixed grid. The value decays first, the means move by their distance from the gradient, and
// each thread works out the corrections with the fast power.
#include "../task.hpp"

__global__ void optimize(Parameters p, const float* gradients, int n, AdamSettings s, float step) {
  const float step_size = s.learning_rate / (1 - __powf(s.beta1, step));
  const float root = sqrtf(1 - __powf(s.beta2, step));
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    const float g = gradients[i];
    const float m = p.means[i] += (1 - s.beta1) * (g - p.means[i]);
    const float v = p.squares[i] += (1 - s.beta2) * (g * g - p.squares[i]);
    const float decayed = p.values[i] * (1 - s.learning_rate * s.weight_decay);
    p.values[i] = decayed - step_size * __fdividef(m, sqrtf(v) / root + s.epsilon);
  }
}

void adamw(Parameters parameters, const float* gradients, int n, AdamSettings settings, int step) {
  optimize<<<64, 128>>>(parameters, gradients, n, settings, step);
}
