// expect: bad-launch
// One block is asked to cover the whole array.
#include <cstdio>
#include <vector>

__global__ void addOne(int* data, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) data[i] += 1;
}

int main() {
  const int n = 2048;
  const size_t bytes = n * sizeof(int);
  std::vector<int> in(n), out(n);
  for (int i = 0; i < n; i++) in[i] = 5 * i;

  int* d_data;
  cudaMalloc(&d_data, bytes);
  cudaMemcpy(d_data, in.data(), bytes, cudaMemcpyHostToDevice);
  addOne<<<1, n>>>(d_data, n);  // <- here
  cudaMemcpy(out.data(), d_data, bytes, cudaMemcpyDeviceToHost);
  cudaFree(d_data);

  printf("first = %d\n", out[0]);
  return 0;
}
