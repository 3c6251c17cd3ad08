// Sends samples through a kernel in chunks, so that copies and kernels overlap.
// Task: chapters/11-streams/chunked_pipeline/task.hpp
#include "../../chapters/cuda_check.hpp"

constexpr int block_size = 256;

__global__ void ease_samples(float* samples, int n) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= n) return;
  const float sample = samples[index];
  samples[index] = sample * sample * (3 - 2 * sample);
}

void chunked_pipeline(float* samples, int n) {
  const size_t bytes = n * sizeof(float);
  float* device_samples = nullptr;
  CUDA_CHECK(cudaMalloc(&device_samples, bytes));

  // TODO: pin the samples, and create a few streams.

  // TODO: do these three steps for one chunk at a time, with neighbours in different streams.
  CUDA_CHECK(cudaMemcpy(device_samples, samples, bytes, cudaMemcpyHostToDevice));
  const int blocks = (n + block_size - 1) / block_size;
  ease_samples<<<blocks, block_size>>>(device_samples, n);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaMemcpy(samples, device_samples, bytes, cudaMemcpyDeviceToHost));

  // TODO: wait for the streams, destroy them, and unpin the samples.
  CUDA_CHECK(cudaFree(device_samples));
}
