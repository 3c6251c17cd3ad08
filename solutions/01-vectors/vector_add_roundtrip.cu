// c = a + b for vectors that live on the host.
#include "../../chapters/cuda_check.hpp"

constexpr int block_size = 256;

__global__ void add_elements(const float* a, const float* b, float* c, int n) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= n) return;
  c[index] = a[index] + b[index];
}

void vector_add_roundtrip(const float* a, const float* b, float* c, int n) {
  const size_t bytes = n * sizeof(float);
  float* device_a = nullptr;
  float* device_b = nullptr;
  float* device_c = nullptr;
  CUDA_CHECK(cudaMalloc(&device_a, bytes));
  CUDA_CHECK(cudaMalloc(&device_b, bytes));
  CUDA_CHECK(cudaMalloc(&device_c, bytes));

  // Only the inputs go up: the kernel overwrites all of device_c.
  CUDA_CHECK(cudaMemcpy(device_a, a, bytes, cudaMemcpyHostToDevice));
  CUDA_CHECK(cudaMemcpy(device_b, b, bytes, cudaMemcpyHostToDevice));

  const int blocks = (n + block_size - 1) / block_size;
  add_elements<<<blocks, block_size>>>(device_a, device_b, device_c, n);
  CUDA_CHECK(cudaGetLastError());

  // This copy waits for the kernel, and so also reports an error that the kernel ran into.
  CUDA_CHECK(cudaMemcpy(c, device_c, bytes, cudaMemcpyDeviceToHost));

  CUDA_CHECK(cudaFree(device_a));
  CUDA_CHECK(cudaFree(device_b));
  CUDA_CHECK(cudaFree(device_c));
}
