// Adds two vectors at the speed of memory.
// Task: chapters/14-speed-of-light/add_fast/task.hpp
#include "../../chapters/cuda_check.hpp"

__global__ void add_quads(const float* a, const float* b, float* c, int n) {
  // TODO: add four floats, with one load from each of a and b, and one store.
  // TODO: add the up to three floats that follow the last whole quad.
}

void add_fast(const float* a, const float* b, float* c, int n) {
  // TODO: launch a thread for each quad, without overflow when n is INT_MAX, and check the launch.
}
