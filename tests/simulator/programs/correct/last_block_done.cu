// The block that draws the last ticket reads every other block's partial sum.
#include <cstdio>
#include <vector>

constexpr int BLOCK = 128, BLOCKS = 24;
__device__ unsigned tickets = 0;

__device__ int blockSum(int value) {
  __shared__ int part[BLOCK];
  int t = threadIdx.x;
  part[t] = value;
  for (int s = BLOCK / 2; s > 0; s /= 2) {
    __syncthreads();
    if (t < s) part[t] += part[t + s];
  }
  return t == 0 ? part[0] : 0;
}

__global__ void sum(const int* in, volatile int* partial, int* total) {
  __shared__ bool isLast;
  int t = threadIdx.x;
  int mine = blockSum(in[blockIdx.x * BLOCK + t]);
  if (t == 0) {
    partial[blockIdx.x] = mine;
    __threadfence();
    isLast = atomicInc(&tickets, BLOCKS - 1) == BLOCKS - 1;
    __threadfence();
  }
  __syncthreads();
  if (isLast) {
    int all = blockSum(t < BLOCKS ? partial[t] : 0);
    if (t == 0) *total = all;
  }
}

int main() {
  const int n = BLOCK * BLOCKS;
  std::vector<int> in(n);
  for (int i = 0; i < n; i++) in[i] = i % 31;

  int *d_in, *d_partial, *d_total, total = 0;
  cudaMalloc(&d_in, n * sizeof(int));
  cudaMalloc(&d_partial, BLOCKS * sizeof(int));
  cudaMalloc(&d_total, sizeof(int));
  cudaMemcpy(d_in, in.data(), n * sizeof(int), cudaMemcpyHostToDevice);
  sum<<<BLOCKS, BLOCK>>>(d_in, d_partial, d_total);
  cudaMemcpy(&total, d_total, sizeof(int), cudaMemcpyDeviceToHost);
  cudaFree(d_in);
  cudaFree(d_partial);
  cudaFree(d_total);

  int want = 0;
  for (int v : in) want += v;
  bool ok = total == want;
  puts(ok ? "PASS" : "FAIL");
  return ok ? 0 : 1;
}
