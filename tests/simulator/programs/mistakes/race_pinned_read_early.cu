// expect: race
// The host reads the target of an asynchronous copy without waiting.
#include <cstdio>

int main() {
  int *host, *data;
  cudaMallocHost(&host, 128);
  cudaMalloc(&data, 128);
  cudaMemset(data, 0, 128);
  cudaMemcpyAsync(host, data, 128, cudaMemcpyDeviceToHost);  // <- here
  std::printf("%d\n", host[0]);                              // <- here
  cudaFree(data);
  cudaFreeHost(host);
}
