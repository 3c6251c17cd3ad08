// No shared memory: the matrices are copied to padded ones, and each warp multiplies fragments of
// 8 x 32 straight from global memory.
#include <mma.h>

#include "../../../cuda_check.hpp"

namespace wmma = nvcuda::wmma;

constexpr int padding = 32;

int padded(int size) { return (size + padding - 1) / padding * padding; }

// Crops a matrix, or extends it with zeros.
template <class From, class To>
__global__ void resize(const From* from, int from_rows, int from_cols, To* to, int cols) {
  const int row = blockIdx.y;
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  if (col < cols)
    to[row * cols + col] = row < from_rows && col < from_cols ? from[row * from_cols + col] : 0.0F;
}

__global__ void multiply(const half* a, const half* b, float* c, int n, int k) {
  const int row = blockIdx.y * 8;
  const int col = blockIdx.x * 32;
  wmma::fragment<wmma::matrix_a, 8, 32, 16, half, wmma::row_major> from_a;
  wmma::fragment<wmma::matrix_b, 8, 32, 16, half, wmma::row_major> from_b;
  wmma::fragment<wmma::accumulator, 8, 32, 16, float> sums;
  wmma::fill_fragment(sums, 0.0F);
  for (int step = 0; step < k; step += 16) {
    wmma::load_matrix_sync(from_a, a + row * k + step, k);
    wmma::load_matrix_sync(from_b, b + step * n + col, n);
    wmma::mma_sync(sums, from_a, from_b, sums);
  }
  wmma::store_matrix_sync(c + row * n + col, sums, n, wmma::mem_row_major);
}

void matmul_tensor(const float* a, const float* b, float* c, int m, int n, int k) {
  const int rows = padded(m);
  const int cols = padded(n);
  const int depth = padded(k);
  half* wide_a = nullptr;
  half* wide_b = nullptr;
  float* wide_c = nullptr;
  CUDA_CHECK(cudaMalloc(&wide_a, sizeof(half) * rows * depth));
  CUDA_CHECK(cudaMalloc(&wide_b, sizeof(half) * depth * cols));
  CUDA_CHECK(cudaMalloc(&wide_c, sizeof(float) * rows * cols));
  resize<<<dim3(depth / padding, rows), padding>>>(a, m, k, wide_a, depth);
  resize<<<dim3(cols / padding, depth), padding>>>(b, k, n, wide_b, cols);
  multiply<<<dim3(cols / 32, rows / 8), 32>>>(wide_a, wide_b, wide_c, cols, depth);
  resize<<<dim3(cols / padding, m), padding>>>(wide_c, rows, cols, c, n);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaFree(wide_a));
  CUDA_CHECK(cudaFree(wide_b));
  CUDA_CHECK(cudaFree(wide_c));
}
