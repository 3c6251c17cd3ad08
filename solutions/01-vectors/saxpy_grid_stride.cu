// y = alpha * x + y, with a grid whose size does not depend on n.
#include "../../chapters/cuda_check.hpp"

constexpr int block_size = 256;
constexpr int blocks = 128;

__global__ void scale_and_add(float alpha, const float* x, float* y, int n) {
  const int first = blockIdx.x * blockDim.x + threadIdx.x;
  // Stepping by the whole grid gives each element one thread, and keeps neighbours together.
  const int stride = gridDim.x * blockDim.x;
  for (int index = first; index < n; index += stride) {
    y[index] = alpha * x[index] + y[index];
  }
}

void saxpy_grid_stride(float alpha, const float* x, float* y, int n) {
  scale_and_add<<<blocks, block_size>>>(alpha, x, y, n);
  CUDA_CHECK(cudaGetLastError());
}
