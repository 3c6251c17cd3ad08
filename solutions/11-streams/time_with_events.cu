// Squares a vector on the device, and times the kernel and the whole round trip.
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

  cudaEvent_t begun = nullptr;
  cudaEvent_t uploaded = nullptr;
  cudaEvent_t computed = nullptr;
  cudaEvent_t ended = nullptr;
  CUDA_CHECK(cudaEventCreate(&begun));
  CUDA_CHECK(cudaEventCreate(&uploaded));
  CUDA_CHECK(cudaEventCreate(&computed));
  CUDA_CHECK(cudaEventCreate(&ended));

  // The events queue up with the work, so each notes the time when the device gets to it.
  CUDA_CHECK(cudaEventRecord(begun, stream));
  CUDA_CHECK(cudaMemcpyAsync(values, x, bytes, cudaMemcpyHostToDevice, stream));
  CUDA_CHECK(cudaEventRecord(uploaded, stream));
  square_elements<<<blocks, block_size, 0, stream>>>(values, n);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaEventRecord(computed, stream));
  CUDA_CHECK(cudaMemcpyAsync(y, values, bytes, cudaMemcpyDeviceToHost, stream));
  CUDA_CHECK(cudaEventRecord(ended, stream));

  // A stream keeps its order, so one wait for the last event covers the others, and y too.
  CUDA_CHECK(cudaEventSynchronize(ended));
  CUDA_CHECK(cudaEventElapsedTime(kernel_ms, uploaded, computed));
  CUDA_CHECK(cudaEventElapsedTime(total_ms, begun, ended));

  CUDA_CHECK(cudaEventDestroy(begun));
  CUDA_CHECK(cudaEventDestroy(uploaded));
  CUDA_CHECK(cudaEventDestroy(computed));
  CUDA_CHECK(cudaEventDestroy(ended));
  CUDA_CHECK(cudaStreamDestroy(stream));
  CUDA_CHECK(cudaFree(values));
}
