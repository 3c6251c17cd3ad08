// expect: bad-copy
// The host buffer was allocated in elements, and the copy is in bytes.
#include <cstdlib>

int main() {
  const int n = 256;
  void* host = std::malloc(n);
  float* data;
  cudaMalloc(&data, n * sizeof(float));
  cudaMemset(data, 0, n * sizeof(float));
  cudaMemcpy(host, data, n * sizeof(float), cudaMemcpyDeviceToHost);  // <- here
  cudaFree(data);
  std::free(host);
}
