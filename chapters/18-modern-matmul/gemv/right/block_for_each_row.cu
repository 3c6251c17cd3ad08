// A block sums one row. Its threads load eight bytes at a time, and add up in shared memory.
#include <cuda_fp16.h>

constexpr int threads = 64;

__device__ float2 widened(unsigned bits) {
  return {__half2float(__ushort_as_half(bits & 0xffff)),
          __half2float(__ushort_as_half(bits >> 16))};
}

__global__ void sum_row(const uint2* a, const uint2* x, float* y, int quads) {
  __shared__ float sums[threads];
  const uint2* row = a + static_cast<size_t>(blockIdx.x) * quads;
  float even = 0;
  float odd = 0;
  for (int quad = threadIdx.x; quad < quads; quad += threads) {
    const uint2 left = row[quad];
    const uint2 right = x[quad];
    even += widened(left.x).x * widened(right.x).x + widened(left.y).x * widened(right.y).x;
    odd += widened(left.x).y * widened(right.x).y + widened(left.y).y * widened(right.y).y;
  }
  sums[threadIdx.x] = even + odd;
  for (int active = threads / 2; active > 0; active /= 2) {
    __syncthreads();
    if (threadIdx.x < active) sums[threadIdx.x] += sums[threadIdx.x + active];
  }
  if (threadIdx.x == 0) y[blockIdx.x] = sums[0];
}

void gemv(const half* a, const half* x, float* y, int m, int k) {
  sum_row<<<m, threads>>>(reinterpret_cast<const uint2*>(a), reinterpret_cast<const uint2*>(x), y,
                          k / 4);
}
