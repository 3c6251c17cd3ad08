// A fixed grid, and four numbers at a time: curand_uniform4 gives the draws of two visits.
#include <curand_kernel.h>

#include "../task.hpp"

__device__ int through;

struct Neutron {
  int layer = 0;
  bool forwards = true;

  // Says whether it goes on.
  __device__ bool visit(const Shield& shield, float stop, float turn) {
    if (stop <= shield.absorption) return false;
    forwards ^= turn <= shield.reversal;
    layer += forwards ? 1 : -1;
    return layer != -1 && layer != shield.layers;
  }
};

__global__ void shoot(Shield shield, int neutrons, unsigned long long seed, int* absorbed) {
  extern __shared__ int bins[];
  for (int bin = threadIdx.x; bin < shield.layers; bin += blockDim.x) bins[bin] = 0;
  __syncthreads();
  int own_through = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < neutrons; i += gridDim.x * blockDim.x) {
    curandStatePhilox4_32_10_t state;
    curand_init(seed, i, 0, &state);
    Neutron neutron;
    float4 draws;
    do {
      draws = curand_uniform4(&state);
    } while (neutron.visit(shield, draws.x, draws.y) && neutron.visit(shield, draws.z, draws.w));
    if (neutron.layer == shield.layers) {
      ++own_through;
    } else if (neutron.layer != -1) {
      atomicAdd(&bins[neutron.layer], 1);
    }
  }
  __syncthreads();
  if (own_through > 0) atomicAdd(&through, own_through);
  for (int bin = threadIdx.x; bin < shield.layers; bin += blockDim.x) {
    if (bins[bin] > 0) atomicAdd(&absorbed[bin], bins[bin]);
  }
}

int neutron_shield(Shield shield, int neutrons, unsigned long long seed, int* absorbed) {
  int count = 0;
  cudaMemcpyToSymbol(through, &count, sizeof count);
  cudaMemset(absorbed, 0, shield.layers * sizeof(int));
  shoot<<<32, 128, shield.layers * sizeof(int)>>>(shield, neutrons, seed, absorbed);
  cudaMemcpyFromSymbol(&count, through, sizeof count);
  return count;
}
