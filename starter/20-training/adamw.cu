// One AdamW update of every parameter, which loads and stores each array once.
// Task: chapters/20-training/adamw/task.hpp
#include <cmath>

#include "../../chapters/20-training/optimizer.hpp"
#include "../../chapters/cuda_check.hpp"

constexpr int block_size = 256;

// TODO: write a kernel that updates the value, the mean and the square of one parameter per thread.

void adamw(Parameters parameters, const float* gradients, int n, AdamSettings settings, int step) {
  // TODO: work out what is the same for all parameters, launch, and check the launch.
}
