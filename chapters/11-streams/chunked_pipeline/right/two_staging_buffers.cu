// Two small pinned buffers take turns. The host waits for one while the other is under way.
#include <algorithm>
#include <cstring>

__global__ void ease(float* samples, int n) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= n) return;
  const float sample = samples[index];
  samples[index] = sample * sample * (3 - 2 * sample);
}

constexpr int chunk_size = 16'384;

struct Slot {
  float* pinned;
  float* device;
  cudaStream_t stream;
};

void chunked_pipeline(float* samples, int n) {
  Slot slots[2];
  for (Slot& slot : slots) {
    cudaMallocHost(&slot.pinned, chunk_size * sizeof(float));
    cudaMalloc(&slot.device, chunk_size * sizeof(float));
    cudaStreamCreate(&slot.stream);
  }
  const int chunks = (n + chunk_size - 1) / chunk_size;
  const auto bytes_of = [&](int chunk) {
    return std::min(chunk_size, n - chunk * chunk_size) * sizeof(float);
  };
  for (int chunk = 0; chunk < chunks + 2; ++chunk) {
    const Slot& slot = slots[chunk % 2];
    if (chunk >= 2) {
      cudaStreamSynchronize(slot.stream);
      memcpy(samples + (chunk - 2) * chunk_size, slot.pinned, bytes_of(chunk - 2));
    }
    if (chunk >= chunks) continue;
    const size_t bytes = bytes_of(chunk);
    memcpy(slot.pinned, samples + chunk * chunk_size, bytes);
    cudaMemcpyAsync(slot.device, slot.pinned, bytes, cudaMemcpyHostToDevice, slot.stream);
    ease<<<chunk_size / 256, 256, 0, slot.stream>>>(slot.device, bytes / sizeof(float));
    cudaMemcpyAsync(slot.pinned, slot.device, bytes, cudaMemcpyDeviceToHost, slot.stream);
  }
  for (const Slot& slot : slots) {
    cudaStreamDestroy(slot.stream);
    cudaFree(slot.device);
    cudaFreeHost(slot.pinned);
  }
}
