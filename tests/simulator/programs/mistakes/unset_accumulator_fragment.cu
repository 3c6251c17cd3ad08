// expect: uninitialized
// The accumulator is never filled.
// also: --optimized
#include <mma.h>

using namespace nvcuda::wmma;

__global__ void square(const half* in, float* out) {
  fragment<matrix_a, 16, 16, 16, half, row_major> a;
  fragment<matrix_b, 16, 16, 16, half, row_major> b;
  fragment<accumulator, 16, 16, 16, float> sums;
  load_matrix_sync(a, in, 32);
  load_matrix_sync(b, in, 32);
  mma_sync(sums, a, b, sums);  // <- here
  store_matrix_sync(out, sums, 16, mem_row_major);
}

int main() {
  half* in;
  float* out;
  cudaMalloc(&in, 20 * 32 * sizeof(half));
  cudaMalloc(&out, 16 * 16 * sizeof(float));
  cudaMemset(in, 0, 20 * 32 * sizeof(half));
  square<<<1, 32>>>(in, out);
  cudaFree(in);
  cudaFree(out);
}
