// Adds two vectors at the speed of memory: each thread moves 16 bytes with each instruction.
#include "../../chapters/cuda_check.hpp"

constexpr int block_size = 1024;
constexpr int quad_size = 4;
constexpr int tile_size = block_size * quad_size;

__global__ void add_quads(const float* a, const float* b, float* c, int n) {
  // Counting in quads keeps the index far from INT_MAX.
  const int quad = blockIdx.x * block_size + threadIdx.x;
  const int quads = n / quad_size;
  if (quad < quads) {
    // cudaMalloc aligns a buffer to 256 bytes, so every quad is aligned to 16.
    const float4 left = reinterpret_cast<const float4*>(a)[quad];
    const float4 right = reinterpret_cast<const float4*>(b)[quad];
    reinterpret_cast<float4*>(c)[quad] =
        make_float4(left.x + right.x, left.y + right.y, left.z + right.z, left.w + right.w);
  }

  // Up to three elements follow the last whole quad. The grid's first threads take one each.
  if (quad < n % quad_size) {
    const int index = quads * quad_size + quad;
    c[index] = a[index] + b[index];
  }
}

void add_fast(const float* a, const float* b, float* c, int n) {
  // This rounds up without the sum n + tile_size - 1, which can overflow.
  const int blocks = (n - 1) / tile_size + 1;
  add_quads<<<blocks, block_size>>>(a, b, c, n);
  CUDA_CHECK(cudaGetLastError());
}
