// A matrix product in which nearly every instruction is a multiply-add.
// Task: chapters/14-speed-of-light/matmul_fast/task.hpp
#include "../../chapters/cuda_check.hpp"

// TODO: write functions that load and store four floats, with guards only where they are needed.

__global__ void multiply(const float* a, const float* b, float* c, int m, int n, int k) {
  // TODO: give the block a large tile of c, and each thread at least 8 x 8 cells of it.
  // TODO: bring slices of a and b into shared memory, loading the next while this one is in use.
  // TODO: read the thread's factors without bank conflicts, and add their products.
  // TODO: store the thread's cells.
}

void matmul_fast(const float* a, const float* b, float* c, int m, int n, int k) {
  // TODO: launch a block for each tile of c, and check the launch.
}
