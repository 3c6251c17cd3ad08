// A small one-dimensional grid strides over the cells, and each sum runs backwards.
#include "../../../cuda_check.hpp"

__global__ void multiply(const float* a, const float* b, float* c, int m, int n, int k) {
  for (int cell = blockIdx.x * blockDim.x + threadIdx.x; cell < m * n;
       cell += gridDim.x * blockDim.x) {
    const float* row = a + cell / n * k;
    const float* col = b + cell % n;
    float sum = 0.0F;
    for (int step = k - 1; step >= 0; --step) sum = fmaf(row[step], col[step * n], sum);
    c[cell] = sum;
  }
}

void matmul_naive(const float* a, const float* b, float* c, int m, int n, int k) {
  multiply<<<32, 128>>>(a, b, c, m, n, k);
  CUDA_CHECK(cudaGetLastError());
}
