// expect: barrier
// The mask leaves out half of the lanes that call.
#include <cstdio>
#include <vector>

// Express every element relative to the first element of its warp.
__global__ void rebase(int* data) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int mine = data[i];
  int first = __shfl_sync(0xffff, mine, 0);  // <- here
  data[i] = mine - first;
}

int main() {
  const int n = 256;
  std::vector<int> in(n), out(n);
  for (int i = 0; i < n; i++) in[i] = i * i;

  int* d_data;
  cudaMalloc(&d_data, n * sizeof(int));
  cudaMemcpy(d_data, in.data(), n * sizeof(int), cudaMemcpyHostToDevice);
  rebase<<<n / 64, 64>>>(d_data);
  cudaMemcpy(out.data(), d_data, n * sizeof(int), cudaMemcpyDeviceToHost);
  cudaFree(d_data);

  printf("last = %d\n", out[n - 1]);
  return 0;
}
