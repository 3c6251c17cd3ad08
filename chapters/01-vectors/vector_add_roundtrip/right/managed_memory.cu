// Managed memory, which both sides can use, takes the place of cudaMemcpy.
#include <algorithm>

__global__ void add(const float* a, const float* b, float* c, int n) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < n) c[index] = a[index] + b[index];
}

void vector_add_roundtrip(const float* a, const float* b, float* c, int n) {
  float* all = nullptr;
  cudaMallocManaged(&all, 3 * sizeof(float) * n);
  std::copy_n(a, n, all);
  std::copy_n(b, n, all + n);
  add<<<(n + 511) / 512, 512>>>(all, all + n, all + 2 * n, n);
  cudaDeviceSynchronize();
  std::copy_n(all + 2 * n, n, c);
  cudaFree(all);
}
