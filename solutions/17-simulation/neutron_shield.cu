// Follows random neutrons through a wall. Each neutron has its own subsequence of Philox.
#include <curand_kernel.h>

#include "../../chapters/17-simulation/neutron_shield/task.hpp"
#include "../../chapters/cuda_check.hpp"

constexpr int block_size = 256;
constexpr int neutrons_per_block = 8 * block_size;
constexpr int most_layers = 1000;

// Returns the layer in which the neutron stops, or -1 or shield.layers if it leaves the wall.
__device__ int follow(int neutron, Shield shield, unsigned long long seed) {
  curandStatePhilox4_32_10_t state;
  curand_init(seed, neutron, 0, &state);
  int layer = 0;
  int heading = 1;
  while (layer >= 0 && layer < shield.layers) {
    if (curand_uniform(&state) <= shield.absorption) break;
    if (curand_uniform(&state) <= shield.reversal) heading = -heading;
    layer += heading;
  }
  return layer;
}

__global__ void count_ends(Shield shield, int neutrons, unsigned long long seed, int* absorbed,
                           int* passed) {
  // One count for each layer, and one more for the neutrons that leave at the back.
  __shared__ int counts[most_layers + 1];
  for (int layer = threadIdx.x; layer <= shield.layers; layer += block_size) counts[layer] = 0;
  __syncthreads();

  const int first = blockIdx.x * neutrons_per_block;
  const int end = min(first + neutrons_per_block, neutrons);
  for (int neutron = first + threadIdx.x; neutron < end; neutron += block_size) {
    const int layer = follow(neutron, shield, seed);
    if (layer >= 0) atomicAdd(&counts[layer], 1);
  }
  __syncthreads();

  for (int layer = threadIdx.x; layer < shield.layers; layer += block_size) {
    atomicAdd(&absorbed[layer], counts[layer]);
  }
  if (threadIdx.x == 0) atomicAdd(passed, counts[shield.layers]);
}

int neutron_shield(Shield shield, int neutrons, unsigned long long seed, int* absorbed) {
  int* device_passed = nullptr;
  CUDA_CHECK(cudaMalloc(&device_passed, sizeof(int)));
  CUDA_CHECK(cudaMemset(device_passed, 0, sizeof(int)));
  CUDA_CHECK(cudaMemset(absorbed, 0, shield.layers * sizeof(int)));

  const int blocks = (neutrons + neutrons_per_block - 1) / neutrons_per_block;
  count_ends<<<blocks, block_size>>>(shield, neutrons, seed, absorbed, device_passed);
  CUDA_CHECK(cudaGetLastError());

  int passed = 0;
  CUDA_CHECK(cudaMemcpy(&passed, device_passed, sizeof(int), cudaMemcpyDeviceToHost));
  CUDA_CHECK(cudaFree(device_passed));
  return passed;
}
