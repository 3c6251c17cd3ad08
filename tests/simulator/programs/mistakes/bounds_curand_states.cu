// expect: out-of-bounds
// There are fewer states than threads. Inlined library code is blamed on its caller.
#include <curand_kernel.h>

__global__ void seed(curandState* states) {
  curand_init(1, threadIdx.x, 0, &states[threadIdx.x]);  // <- here
}

int main() {
  curandState* states;
  cudaMalloc(&states, 16 * sizeof(curandState));
  seed<<<1, 32>>>(states);
  cudaFree(states);
}
