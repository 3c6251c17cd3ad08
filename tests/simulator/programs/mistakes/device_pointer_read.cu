// expect: device-pointer
// The host reads a result straight from device memory.
#include <cstdio>

__global__ void triangular(int* out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = i * (i + 1) / 2;
}

int main() {
  const int n = 300;
  int* d_out;
  cudaMalloc(&d_out, n * sizeof(int));
  triangular<<<(n + 127) / 128, 128>>>(d_out, n);
  cudaDeviceSynchronize();

  int last = d_out[n - 1];  // <- here
  printf("last = %d\n", last);

  cudaFree(d_out);
  return 0;
}
