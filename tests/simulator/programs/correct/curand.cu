// cuRAND's device API: each generator's draws must have the right means.
#include <curand_kernel.h>

#include "expect.cuh"

constexpr int threads = 32, draws = 64;

template <class State>
__global__ void seed(State* states) {
  curand_init(1234, threadIdx.x, 0, &states[threadIdx.x]);
}

template <class State>
__global__ void draw(State* states, float* sums) {
  State state = states[threadIdx.x];
  for (int i = 0; i < draws; i++) {
    const float normal = curand_normal(&state);
    atomicAdd(&sums[0], curand_uniform(&state));
    atomicAdd(&sums[1], normal * normal);
    atomicAdd(&sums[2], curand_uniform_double(&state));
  }
  states[threadIdx.x] = state;
}

template <class State>
void check() {
  Array<State> states(threads);
  Array<float> sums(3, zero);
  seed<State><<<1, threads>>>(states);
  draw<State><<<1, threads>>>(states, sums);
  wait_for_kernels();
  const float means[] = {0.5F, 1, 0.5F};
  for (int i = 0; i < 3; i++) EXPECT(fabsf(sums[i] / (threads * draws) / means[i] - 1) < 0.15F);
}

int main() {
  check<curandState>();
  check<curandStatePhilox4_32_10_t>();
  check<curandStateMRG32k3a>();
  return verdict();
}
