// Follows random neutrons through a wall. Each neutron has its own subsequence of Philox.
// Task: chapters/17-simulation/neutron_shield/task.hpp
#include <curand_kernel.h>

#include "../../chapters/17-simulation/neutron_shield/task.hpp"
#include "../../chapters/cuda_check.hpp"

constexpr int block_size = 256;
constexpr int most_layers = 1000;

// Returns the layer in which the neutron stops, or -1 or shield.layers if it leaves the wall.
__device__ int follow(int neutron, Shield shield, unsigned long long seed) {
  // TODO: start the neutron's generator, and move the neutron until it stops or leaves.
  return -1;
}

__global__ void count_ends(Shield shield, int neutrons, unsigned long long seed, int* absorbed,
                           int* passed) {
  // TODO: follow the block's neutrons, and count in shared memory where they end.
  // TODO: add the block's counts to absorbed and passed.
}

int neutron_shield(Shield shield, int neutrons, unsigned long long seed, int* absorbed) {
  // TODO: make a counter on the device, clear all counts, launch, and fetch the counter.
  return -1;
}
