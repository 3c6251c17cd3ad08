// c = a + b, with one thread for each element.
// Task: chapters/01-vectors/vector_add/task.hpp
#include "../../chapters/cuda_check.hpp"

constexpr int block_size = 256;

__global__ void add_elements(const float* a, const float* b, float* c, int n) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  // TODO: add the elements at `index`, if there are any.
}

void vector_add(const float* a, const float* b, float* c, int n) {
  const int blocks = 1;  // TODO: enough blocks to give each of the n elements a thread.
  add_elements<<<blocks, block_size>>>(a, b, c, n);
  CUDA_CHECK(cudaGetLastError());
}
