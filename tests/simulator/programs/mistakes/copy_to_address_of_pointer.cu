// expect: bad-copy
// The copy back is given the address of the host pointer.
#include <cstdlib>

int main() {
  auto* host = static_cast<float*>(std::malloc(1024));
  float* data;
  cudaMalloc(&data, 1024);
  cudaMemset(data, 0, 1024);
  cudaMemcpy(&host, data, 1024, cudaMemcpyDeviceToHost);  // <- here
  cudaFree(data);
  std::free(host);
}
