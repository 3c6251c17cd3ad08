// expect: use-after-free
// The host reads managed memory after freeing it.
#include <cstdio>

int main() {
  int* data;
  cudaMallocManaged(&data, 64);
  data[0] = 1;
  cudaFree(data);
  std::printf("%d\n", data[0]);  // <- here
}
