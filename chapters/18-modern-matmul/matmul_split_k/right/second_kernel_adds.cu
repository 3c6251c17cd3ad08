// Warps take turns along k, and store their sums in scratch memory. A second kernel adds the parts
// in a fixed order, so there are no atomics.
#include <cuda_fp16.h>

constexpr int parts = 4;

__device__ unsigned pair_at(const half* matrix, int rows, int k, int row, int step) {
  return row < rows ? *reinterpret_cast<const unsigned*>(&matrix[row * k + step]) : 0;
}

__global__ void sum_parts(const half* a, const half* b, float2* partial, int m, int n, int k) {
  const int group = threadIdx.x / 4;
  const int row = blockIdx.y * 16 + group;
  float2 upper = {};
  float2 lower = {};
  for (int step = blockIdx.z * 8 + threadIdx.x % 4 * 2; step < k; step += parts * 8) {
    asm volatile(
        "mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5}, {%6}, "
        "{%0,%1,%2,%3};"
        : "+f"(upper.x), "+f"(upper.y), "+f"(lower.x), "+f"(lower.y)
        : "r"(pair_at(a, m, k, row, step)), "r"(pair_at(a, m, k, row + 8, step)),
          "r"(pair_at(b, n, k, blockIdx.x * 8 + group, step)));
  }
  float2* column = partial + blockIdx.z * m * (n / 2) + blockIdx.x * 4 + threadIdx.x % 4;
  if (row < m) column[row * (n / 2)] = upper;
  if (row + 8 < m) column[(row + 8) * (n / 2)] = lower;
}

__global__ void add_parts(const float* partial, float* c, int cells) {
  const int cell = blockIdx.x * blockDim.x + threadIdx.x;
  if (cell >= cells) return;
  float sum = 0;
  for (int part = 0; part < parts; ++part) sum += partial[part * cells + cell];
  c[cell] = sum;
}

void matmul_split_k(const half* a, const half* b, float* c, int m, int n, int k) {
  float* partial = nullptr;
  cudaMallocAsync(&partial, sizeof(float) * parts * m * n, nullptr);
  sum_parts<<<dim3(n / 8, (m + 15) / 16, parts), 32>>>(a, b, reinterpret_cast<float2*>(partial), m,
                                                       n, k);
  add_parts<<<(m * n + 255) / 256, 256>>>(partial, c, m * n);
  cudaFreeAsync(partial, nullptr);
}
