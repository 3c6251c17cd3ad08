// Small tiles in static shared memory, and the toolkit's own copy. The next pass starts before the
// wait, which takes a second barrier.
#include <cuda_pipeline_primitives.h>
#include <mma.h>

using namespace nvcuda::wmma;

constexpr int tile = 32;
constexpr int depth = 64;
constexpr int threads = 128;
using Slice = half[tile][depth + 8];

__device__ void fetch(Slice& slice, const half* matrix, int rows, int k, int top, int left) {
  for (int index = threadIdx.x; index < tile * depth / 8; index += threads) {
    const int row = index / (depth / 8);
    const int col = index % (depth / 8) * 8;
    if (top + row < rows && left + col < k) {
      __pipeline_memcpy_async(&slice[row][col], &matrix[(top + row) * k + left + col], 16);
    } else {
      *reinterpret_cast<int4*>(&slice[row][col]) = {};
    }
  }
}

__global__ void product(const half* a, const half* b, half* c, int m, int n, int k) {
  __shared__ alignas(32) Slice of_a[2];
  __shared__ alignas(32) Slice of_b[2];
  __shared__ alignas(32) float results[tile][tile];
  const int top = blockIdx.y * tile;
  const int left = blockIdx.x * tile;
  const int own_row = threadIdx.x / 64 * 16;
  const int own_col = threadIdx.x / 32 % 2 * 16;
  fragment<accumulator, 16, 16, 16, float> sums;
  fill_fragment(sums, 0.0F);
  fetch(of_a[0], a, m, k, top, 0);
  fetch(of_b[0], b, n, k, left, 0);
  __pipeline_commit();
  for (int done = 0, now = 0; done < k; done += depth, now ^= 1) {
    if (done + depth < k) {
      fetch(of_a[now ^ 1], a, m, k, top, done + depth);
      fetch(of_b[now ^ 1], b, n, k, left, done + depth);
    }
    __pipeline_commit();
    __pipeline_wait_prior(1);
    __syncthreads();
    for (int step = 0; step < depth; step += 16) {
      fragment<matrix_a, 16, 16, 16, half, row_major> from_a;
      fragment<matrix_b, 16, 16, 16, half, col_major> from_b;
      load_matrix_sync(from_a, &of_a[now][own_row][step], depth + 8);
      load_matrix_sync(from_b, &of_b[now][own_col][step], depth + 8);
      mma_sync(sums, from_a, from_b, sums);
    }
    __syncthreads();
  }
  store_matrix_sync(&results[own_row][own_col], sums, tile, mem_row_major);
  __syncthreads();
  const int col = threadIdx.x % tile;
  for (int row = threadIdx.x / tile; row < tile && top + row < m; row += threads / tile) {
    if (left + col < n) c[(top + row) * n + left + col] = __float2half(results[row][col]);
  }
}

void matmul_async(const half* a, const half* b, half* c, int m, int n, int k) {
  product<<<dim3((n + tile - 1) / tile, (m + tile - 1) / tile), threads>>>(a, b, c, m, n, k);
}
