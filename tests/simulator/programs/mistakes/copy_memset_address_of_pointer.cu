// expect: bad-copy
// cudaMemset is given the address of the pointer.
#include <cstdio>
#include <vector>

__global__ void countEven(const int* in, int* count, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n && in[i] % 2 == 0) atomicAdd(count, 1);
}

int main() {
  const int n = 900;
  std::vector<int> in(n);
  for (int i = 0; i < n; i++) in[i] = i * i % 23;

  int *d_in, *d_count, count = 0;
  cudaMalloc(&d_in, n * sizeof(int));
  cudaMalloc(&d_count, sizeof(int));
  cudaMemcpy(d_in, in.data(), n * sizeof(int), cudaMemcpyHostToDevice);
  cudaMemset(&d_count, 0, sizeof(int));  // <- here
  countEven<<<(n + 127) / 128, 128>>>(d_in, d_count, n);
  cudaMemcpy(&count, d_count, sizeof(int), cudaMemcpyDeviceToHost);
  cudaFree(d_in);
  cudaFree(d_count);

  printf("even = %d\n", count);
  return 0;
}
