// expect: out-of-bounds
// The size of dynamic shared memory is given in elements.
#include <cstdio>
#include <vector>

__global__ void blockSums(const int* in, int* sums) {
  extern __shared__ int part[];
  int t = threadIdx.x;
  part[t] = in[blockIdx.x * blockDim.x + t];  // <- here
  __syncthreads();
  for (int s = blockDim.x / 2; s > 0; s /= 2) {
    if (t < s) part[t] += part[t + s];
    __syncthreads();
  }
  if (t == 0) sums[blockIdx.x] = part[0];
}

int main() {
  const int blocks = 4, threads = 256, n = blocks * threads;
  std::vector<int> in(n), sums(blocks);
  for (int i = 0; i < n; i++) in[i] = i % 13;

  int *d_in, *d_sums;
  cudaMalloc(&d_in, n * sizeof(int));
  cudaMalloc(&d_sums, blocks * sizeof(int));
  cudaMemcpy(d_in, in.data(), n * sizeof(int), cudaMemcpyHostToDevice);
  blockSums<<<blocks, threads, threads>>>(d_in, d_sums);
  cudaMemcpy(sums.data(), d_sums, blocks * sizeof(int), cudaMemcpyDeviceToHost);
  cudaFree(d_in);
  cudaFree(d_sums);

  printf("first block = %d\n", sums[0]);
  return 0;
}
