// One step of training: product, layer norm, ReLU, product and loss, then all of it backwards.
// Task: chapters/20-training/train_step/task.hpp
#include <cmath>

#include "../../chapters/20-training/train_step/task.hpp"
#include "../../chapters/cuda_check.hpp"

// This file is graded alone. Copy your earlier kernels into it, and do not include their files.

// TODO: a matrix product that can read either factor transposed.
// TODO: your layer_norm. Let it save `normalized` and `scales`, and apply the ReLU.
// TODO: your cross_entropy.
// TODO: the ReLU's backward pass, and your layer_norm_backward.
// TODO: your adamw.

// Device floats that are freed at the end of their scope: `const Scratch z(rows * hidden);`.
struct Scratch {
  float* cells = nullptr;

  explicit Scratch(int count) { CUDA_CHECK(cudaMalloc(&cells, count * sizeof(float))); }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { CUDA_CHECK(cudaFree(cells)); }
};

float train_step(Network network, Parameters parameters, Batch batch, AdamSettings settings,
                 int step) {
  // TODO: find where w1, gain, bias and w2 start. Lay out an array of gradients in the same way.
  // TODO: forwards: z, then h, then the logits, then the loss and d_logits.
  // TODO: backwards: d_w2 and d_h, then d_gain, d_bias and d_z, then d_w1.
  // TODO: update all parameters with one launch, and return the loss.
  return 0;
}
