// Out-of-range threads exit before the barrier, part-way through a warp.
#include <cstdio>
#include <vector>

constexpr int BLOCK = 128;

__global__ void addLeft(const int* in, int* out, int n) {
  __shared__ int tile[BLOCK];
  int t = threadIdx.x;
  int i = blockIdx.x * BLOCK + t;
  if (i >= n) return;
  tile[t] = in[i];
  __syncthreads();
  out[i] = tile[t] + (t > 0 ? tile[t - 1] : 0);
}

int main() {
  const int n = 300;
  std::vector<int> in(n), out(n);
  for (int i = 0; i < n; i++) in[i] = i * 3 % 41;

  int *d_in, *d_out;
  cudaMalloc(&d_in, n * sizeof(int));
  cudaMalloc(&d_out, n * sizeof(int));
  cudaMemcpy(d_in, in.data(), n * sizeof(int), cudaMemcpyHostToDevice);
  addLeft<<<(n + BLOCK - 1) / BLOCK, BLOCK>>>(d_in, d_out, n);
  cudaMemcpy(out.data(), d_out, n * sizeof(int), cudaMemcpyDeviceToHost);
  cudaFree(d_in);
  cudaFree(d_out);

  bool ok = true;
  for (int i = 0; i < n; i++) ok &= out[i] == in[i] + (i % BLOCK > 0 ? in[i - 1] : 0);
  puts(ok ? "PASS" : "FAIL");
  return ok ? 0 : 1;
}
