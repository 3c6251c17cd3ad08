// Finds where the largest value lies: first in each thread, then each block, and the grid.
// Task: chapters/07-atomics/argmax/task.hpp
#include "../../chapters/cuda_check.hpp"

struct Candidate {
  float value;
  int index;
};

__device__ bool beats(Candidate challenger, Candidate holder) {
  // TODO: say whether the challenger is the better answer. Mind the ties.
  return false;
}

__global__ void find_largest(const float* values, int* position, int n) {
  // TODO: find the block's best candidate, as you found a block's sum.
  // TODO: let one thread put it in *position with atomicCAS, unless a better one is there.
}

void argmax(const float* values, int* position, int n) {
  // TODO: give *position a valid start, launch the kernel, and check both.
}
