// expect: bad-launch
#include <cstdio>

constexpr int taps = 48;

// The doubles alone take 96 registers, and each of 1,024 threads can have 64.
__global__ void smooth(double* state, int rounds) {
  double history[taps];
#pragma unroll
  for (int tap = 0; tap < taps; ++tap) history[tap] = state[tap];
  for (int round = 0; round < rounds; ++round) {
#pragma unroll
    for (int tap = 0; tap < taps; ++tap) history[tap] += history[(tap + 1) % taps] * threadIdx.x;
  }
  state[taps + threadIdx.x] = history[0];
}

int main() {
  double* state = nullptr;
  cudaMalloc(&state, (taps + 1024) * sizeof(double));
  cudaMemset(state, 0, taps * sizeof(double));
  smooth<<<1, 512>>>(state, 2);
  std::puts(cudaGetErrorName(cudaGetLastError()));
  smooth<<<1, 1024>>>(state, 2);  // <- here
  std::puts(cudaGetErrorName(cudaGetLastError()));
  cudaFree(state);
}
