// The track goes to the device and back in three pieces, with a launch for each.
#include <algorithm>

#include "../../prefetch.hpp"

__global__ void mix(float* track, const float* clip, int first, int end, int clip_length) {
  const int stride = gridDim.x * blockDim.x;
  for (int index = first + blockIdx.x * blockDim.x + threadIdx.x; index < end; index += stride) {
    track[index] = track[index] + clip[index % clip_length];
  }
}

void mix_clip(float* track, const float* clip, int n, int clip_length) {
  const int piece_length = (n + 2) / 3;
  prefetch(clip, sizeof(float) * clip_length, 0);
  for (int first = 0; first < n; first += piece_length) {
    const int count = std::min(piece_length, n - first);
    prefetch(track + first, sizeof(float) * count, 0);
    mix<<<(count + 1023) / 1024, 128>>>(track, clip, first, first + count, clip_length);
    prefetch(track + first, sizeof(float) * count, cudaCpuDeviceId);
  }
  cudaStreamSynchronize(nullptr);
}
