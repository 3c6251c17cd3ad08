// Runs a filter along a signal. The filter's weights lie in constant memory.
#include "../../chapters/cuda_check.hpp"

constexpr int block_size = 256;
constexpr int largest_radius = 32;

__constant__ float weights[2 * largest_radius + 1];

__global__ void apply_filter(const float* samples, float* filtered, int n, int radius) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= n) return;

  // All lanes are at the same tap together, so one read of its weight serves the warp.
  float sum = 0.0f;
  for (int tap = 0; tap <= 2 * radius; ++tap) {
    const int neighbour = index + tap - radius;
    if (neighbour >= 0 && neighbour < n) sum += weights[tap] * samples[neighbour];
  }
  filtered[index] = sum;
}

void convolve_1d(const float* samples, const float* filter, float* filtered, int n, int radius) {
  const int taps = 2 * radius + 1;
  CUDA_CHECK(cudaMemcpyToSymbol(weights, filter, taps * sizeof(float)));
  const int blocks = (n + block_size - 1) / block_size;
  apply_filter<<<blocks, block_size>>>(samples, filtered, n, radius);
  CUDA_CHECK(cudaGetLastError());
}
