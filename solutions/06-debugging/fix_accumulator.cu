// Blends a burst of camera frames into one. A frame of more weight counts for more.
#include "../../chapters/cuda_check.hpp"

constexpr int block_size = 256;

__global__ void blend(const float* burst, const float* weights, float* blended, int frames,
                      int pixels) {
  const int pixel = blockIdx.x * blockDim.x + threadIdx.x;
  if (pixel >= pixels) return;

  float light = 0.0f;
  float total_weight = 0.0f;
  for (int frame = 0; frame < frames; ++frame) {
    const float weight = weights[frame];
    light += weight * burst[frame * pixels + pixel];
    total_weight += weight;
  }
  blended[pixel] = light / total_weight;
}

void fix_accumulator(const float* burst, const float* weights, float* blended, int frames,
                     int pixels) {
  const int blocks = (pixels + block_size - 1) / block_size;
  blend<<<blocks, block_size>>>(burst, weights, blended, frames, pixels);
  CUDA_CHECK(cudaGetLastError());
}
