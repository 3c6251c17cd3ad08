// One warp squares a matrix of 16 x 16 on a tensor core, with sums in float and then in half.
//   ./workbook run chapters/10-matmul/examples/one_warp.cu
#include <mma.h>

#include <cstdio>

#include "../../cuda_check.hpp"

namespace wmma = nvcuda::wmma;

template <class Sum>
__global__ void square(const half* in, Sum* out) {
  wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> left;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major> right;
  wmma::fragment<wmma::accumulator, 16, 16, 16, Sum> sums;
  wmma::fill_fragment(sums, 0.0F);
  wmma::load_matrix_sync(left, in, 16);
  wmma::load_matrix_sync(right, in, 16);
  wmma::mma_sync(sums, left, right, sums);
  wmma::store_matrix_sync(out, sums, 16, wmma::mem_row_major);
}

template <class Sum>
void show_square(const half* in, const char* type) {
  Sum* out = nullptr;
  CUDA_CHECK(cudaMallocManaged(&out, 16 * 16 * sizeof(Sum)));
  square<<<1, 32>>>(in, out);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());
  std::printf("summed in %s: %g\n", type, static_cast<float>(out[0]));
  CUDA_CHECK(cudaFree(out));
}

int main() {
  // Managed memory can be used by both the host and the device, which saves the copies here.
  half* in = nullptr;
  CUDA_CHECK(cudaMallocManaged(&in, 16 * 16 * sizeof(half)));
  for (int cell = 0; cell < 16 * 16; ++cell) in[cell] = __float2half(cell == 0 ? 64.0F : 1.0F);
  show_square<float>(in, "float");
  show_square<half>(in, "half");
  CUDA_CHECK(cudaFree(in));
}
