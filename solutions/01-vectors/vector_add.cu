// c = a + b, with one thread for each element.
#include "../../chapters/cuda_check.hpp"

constexpr int block_size = 256;

__global__ void add_elements(const float* a, const float* b, float* c, int n) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  // The grid is rounded up to whole blocks, so its last threads may have no element.
  if (index >= n) return;
  c[index] = a[index] + b[index];
}

void vector_add(const float* a, const float* b, float* c, int n) {
  const int blocks = (n + block_size - 1) / block_size;
  add_elements<<<blocks, block_size>>>(a, b, c, n);
  CUDA_CHECK(cudaGetLastError());
}
