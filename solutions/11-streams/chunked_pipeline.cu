// Sends samples through a kernel in chunks, so that copies and kernels overlap.
#include <algorithm>

#include "../../chapters/cuda_check.hpp"

constexpr int block_size = 256;
constexpr int chunk_count = 8;
// Enough for an upload, a kernel and a download to be under way at once.
constexpr int stream_count = 3;

__global__ void ease_samples(float* samples, int n) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= n) return;
  const float sample = samples[index];
  samples[index] = sample * sample * (3 - 2 * sample);
}

// One stream keeps a chunk's three steps in order. None of them holds the host up.
void queue_chunk(float* host, float* device, int count, cudaStream_t stream) {
  const size_t bytes = count * sizeof(float);
  const int blocks = (count + block_size - 1) / block_size;
  CUDA_CHECK(cudaMemcpyAsync(device, host, bytes, cudaMemcpyHostToDevice, stream));
  ease_samples<<<blocks, block_size, 0, stream>>>(device, count);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaMemcpyAsync(host, device, bytes, cudaMemcpyDeviceToHost, stream));
}

void chunked_pipeline(float* samples, int n) {
  const size_t bytes = n * sizeof(float);
  float* device_samples = nullptr;
  CUDA_CHECK(cudaMalloc(&device_samples, bytes));
  // Pinning is slow. A program that sends one buffer many times would do this only once.
  CUDA_CHECK(cudaHostRegister(samples, bytes, cudaHostRegisterDefault));
  cudaStream_t streams[stream_count];
  for (cudaStream_t& stream : streams) CUDA_CHECK(cudaStreamCreate(&stream));

  // Rounding up leaves the last chunk short, and a tiny input with fewer chunks.
  const int chunk_size = (n + chunk_count - 1) / chunk_count;
  for (int chunk = 0; chunk * chunk_size < n; ++chunk) {
    const int first = chunk * chunk_size;
    const int count = std::min(chunk_size, n - first);
    queue_chunk(samples + first, device_samples + first, count, streams[chunk % stream_count]);
  }

  // Only now that every chunk is queued does the host wait.
  for (cudaStream_t stream : streams) {
    CUDA_CHECK(cudaStreamSynchronize(stream));
    CUDA_CHECK(cudaStreamDestroy(stream));
  }
  CUDA_CHECK(cudaHostUnregister(samples));
  CUDA_CHECK(cudaFree(device_samples));
}
