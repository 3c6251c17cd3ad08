// Three ways for 32 of a block's 256 threads to store a word each. Predict the wavefronts.
//   ./workbook run chapters/05-reduction/examples/busy_lanes.cu --optimized --counters
#include "../../cuda_check.hpp"

constexpr int block_size = 256;

__global__ void store_three_ways(int* out) {
  __shared__ int slots[block_size];
  const int thread = threadIdx.x;
  slots[thread] = 0;
  __syncthreads();
  if (thread % 8 == 0) slots[thread] = 1;
  __syncthreads();
  if (thread < 32) slots[thread * 8] = 2;
  __syncthreads();
  if (thread < 32) slots[thread] = 3;
  __syncthreads();
  out[thread] = slots[thread];
}

int main() {
  int* out = nullptr;
  CUDA_CHECK(cudaMalloc(&out, block_size * sizeof(int)));
  store_three_ways<<<1, block_size>>>(out);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());
  CUDA_CHECK(cudaFree(out));
}
