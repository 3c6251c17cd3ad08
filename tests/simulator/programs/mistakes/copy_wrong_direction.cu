// expect: bad-copy
// The copy back still says host to device.
#include <cstdio>
#include <vector>

__global__ void squareAll(int* data, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) data[i] *= data[i];
}

int main() {
  const int n = 400;
  const size_t bytes = n * sizeof(int);
  std::vector<int> in(n), out(n);
  for (int i = 0; i < n; i++) in[i] = i - 50;

  int* d_data;
  cudaMalloc(&d_data, bytes);
  cudaMemcpy(d_data, in.data(), bytes, cudaMemcpyHostToDevice);
  squareAll<<<(n + 127) / 128, 128>>>(d_data, n);
  cudaMemcpy(out.data(), d_data, bytes, cudaMemcpyHostToDevice);  // <- here
  cudaFree(d_data);

  printf("first = %d\n", out[0]);
  return 0;
}
