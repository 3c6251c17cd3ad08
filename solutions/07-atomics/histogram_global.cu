// Counts how often each value of a byte occurs, with one atomic for each byte.
#include "../../chapters/cuda_check.hpp"

constexpr int bins = 256;
constexpr int block_size = 256;

__global__ void count_bytes(const unsigned char* bytes, unsigned* counts, int n) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= n) return;
  const int bin = bytes[index];
  // The data picks the address, so any other thread may want the same bin at the same time.
  atomicAdd(&counts[bin], 1u);
}

void histogram_global(const unsigned char* bytes, unsigned* counts, int n) {
  CUDA_CHECK(cudaMemset(counts, 0, bins * sizeof(unsigned)));
  const int blocks = (n + block_size - 1) / block_size;
  count_bytes<<<blocks, block_size>>>(bytes, counts, n);
  CUDA_CHECK(cudaGetLastError());
}
