// Mixes a clip into a track in managed memory. The pages are sent ahead, so that neither the kernel
// nor the caller has to stop for them.
#include "../../chapters/15-hardware/prefetch.hpp"
#include "../../chapters/cuda_check.hpp"

constexpr int block_size = 256;

__global__ void mix(float* track, const float* clip, int n, int clip_length) {
  const int index = blockIdx.x * block_size + threadIdx.x;
  if (index < n) track[index] += clip[index % clip_length];
}

void mix_clip(float* track, const float* clip, int n, int clip_length) {
  int device = 0;
  CUDA_CHECK(cudaGetDevice(&device));
  prefetch(track, n * sizeof(float), device);
  prefetch(clip, clip_length * sizeof(float), device);

  mix<<<(n + block_size - 1) / block_size, block_size>>>(track, clip, n, clip_length);
  CUDA_CHECK(cudaGetLastError());

  // The caller reads only the track, so the clip can stay where it is.
  prefetch(track, n * sizeof(float), cudaCpuDeviceId);
  CUDA_CHECK(cudaDeviceSynchronize());
}
