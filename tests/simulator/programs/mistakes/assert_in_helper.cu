// expect: assert
// A device assert fails.
#include <cassert>

__device__ void check(int index) {
  assert(index < 30);  // <- here
}

__global__ void work() { check(threadIdx.x); }

int main() {
  work<<<1, 32>>>();
  cudaDeviceSynchronize();
}
