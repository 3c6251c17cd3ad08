// Two kernels fill the same matrix. How many sectors does each touch? Predict, then run:
//   ./workbook run chapters/02-matrices/examples/warp_direction.cu --optimized --counters
#include "../../cuda_check.hpp"

constexpr int side = 32;

__global__ void x_along_a_row(float* matrix) { matrix[threadIdx.y * side + threadIdx.x] = 1; }

__global__ void x_down_a_column(float* matrix) { matrix[threadIdx.x * side + threadIdx.y] = 1; }

int main() {
  float* matrix = nullptr;
  CUDA_CHECK(cudaMalloc(&matrix, sizeof(float) * side * side));

  const dim3 block(side, side);
  x_along_a_row<<<1, block>>>(matrix);
  CUDA_CHECK(cudaGetLastError());
  x_down_a_column<<<1, block>>>(matrix);
  CUDA_CHECK(cudaGetLastError());

  CUDA_CHECK(cudaDeviceSynchronize());
  CUDA_CHECK(cudaFree(matrix));
}
