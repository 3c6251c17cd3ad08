// Many threads store the same value to one shared flag and one global flag.
#include <cstdio>
#include <vector>

__global__ void findNegative(const int* in, int* perBlock, int* anywhere) {
  __shared__ int found;
  if (threadIdx.x == 0) found = 0;
  __syncthreads();
  if (in[blockIdx.x * blockDim.x + threadIdx.x] < 0) {
    found = 1;
    *anywhere = 1;
  }
  __syncthreads();
  if (threadIdx.x == 0) perBlock[blockIdx.x] = found;
}

int main() {
  const int blocks = 8, threads = 128, n = blocks * threads;
  std::vector<int> in(n), perBlock(blocks), want(blocks);
  for (int i = 0; i < n; i++) in[i] = i > 400 && i % 3 == 0 ? -i : i;

  int *d_in, *d_perBlock, *d_anywhere, anywhere = 0;
  cudaMalloc(&d_in, n * sizeof(int));
  cudaMalloc(&d_perBlock, blocks * sizeof(int));
  cudaMalloc(&d_anywhere, sizeof(int));
  cudaMemcpy(d_in, in.data(), n * sizeof(int), cudaMemcpyHostToDevice);
  cudaMemset(d_anywhere, 0, sizeof(int));
  findNegative<<<blocks, threads>>>(d_in, d_perBlock, d_anywhere);
  cudaMemcpy(perBlock.data(), d_perBlock, blocks * sizeof(int), cudaMemcpyDeviceToHost);
  cudaMemcpy(&anywhere, d_anywhere, sizeof(int), cudaMemcpyDeviceToHost);
  cudaFree(d_in);
  cudaFree(d_perBlock);
  cudaFree(d_anywhere);

  for (int i = 0; i < n; i++) want[i / threads] |= in[i] < 0;
  bool ok = anywhere == 1 && perBlock == want;
  puts(ok ? "PASS" : "FAIL");
  return ok ? 0 : 1;
}
