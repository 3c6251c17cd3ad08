// expect: race
// The host reads managed memory without waiting for the kernel.
#include <cstdio>

__global__ void fill(int* data) { data[threadIdx.x] = 7; }

int main() {
  int* data;
  cudaMallocManaged(&data, 32 * sizeof(int));
  fill<<<1, 32>>>(data);         // <- here
  std::printf("%d\n", data[3]);  // <- here
  cudaFree(data);
}
