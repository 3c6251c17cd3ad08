// Shows which calls report a kernel's failure. Give it a length of 30 to make the assertion fail.
#include <cuda_runtime.h>

#include <cassert>
#include <cstdio>
#include <cstdlib>

constexpr int warp_size = 32;

__global__ void check_index(int n) {
  const int index = threadIdx.x;
  assert(index < n);
}

void report(const char* call, cudaError_t error) {
  std::printf("%s: %s\n", call, cudaGetErrorName(error));
}

int main(int argc, char** argv) {
  const int n = argc > 1 ? std::strtol(argv[1], nullptr, 10) : warp_size;
  int* unrelated = nullptr;

  check_index<<<1, warp_size>>>(n);
  report("launch", cudaGetLastError());
  report("wait", cudaDeviceSynchronize());
  report("allocation", cudaMalloc(&unrelated, sizeof(int)));
  report("release", cudaFree(unrelated));
}
