// Squares a vector on the device, and times the kernel and the whole round trip.
// Task: chapters/11-streams/time_with_events/task.hpp
#include "../../chapters/cuda_check.hpp"

constexpr int block_size = 256;

__global__ void square_elements(float* values, int n) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= n) return;
  values[index] *= values[index];
}

void time_with_events(const float* x, float* y, int n, float* kernel_ms, float* total_ms) {
  const size_t bytes = n * sizeof(float);
  const int blocks = (n + block_size - 1) / block_size;
  float* values = nullptr;
  CUDA_CHECK(cudaMalloc(&values, bytes));
  cudaStream_t stream = nullptr;
  CUDA_CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));

  // TODO: create the events.

  // TODO: record them before, between and after these three operations.
  CUDA_CHECK(cudaMemcpyAsync(values, x, bytes, cudaMemcpyHostToDevice, stream));
  square_elements<<<blocks, block_size, 0, stream>>>(values, n);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaMemcpyAsync(y, values, bytes, cudaMemcpyDeviceToHost, stream));

  // TODO: wait until the device has got that far, and then set *kernel_ms and *total_ms.

  // TODO: destroy the events.
  CUDA_CHECK(cudaStreamDestroy(stream));
  CUDA_CHECK(cudaFree(values));
}
