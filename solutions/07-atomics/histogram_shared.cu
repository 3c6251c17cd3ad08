// Counts how often each value of a byte occurs. Each block keeps counts of its own, and adds them
// to the result at the end.
#include <algorithm>

#include "../../chapters/cuda_check.hpp"

constexpr int bins = 256;
constexpr int block_size = 256;
// Enough to fill a large card. Each block more would cost up to 256 global atomics more.
constexpr int most_blocks = 1024;

__global__ void count_bytes(const unsigned char* bytes, unsigned* counts, int n) {
  __shared__ unsigned block_counts[bins];
  for (int bin = threadIdx.x; bin < bins; bin += blockDim.x) block_counts[bin] = 0;
  __syncthreads();  // No bin may be counted in before it is cleared.

  const int stride = gridDim.x * blockDim.x;
  for (int index = blockIdx.x * blockDim.x + threadIdx.x; index < n; index += stride) {
    atomicAdd(&block_counts[bytes[index]], 1u);
  }
  __syncthreads();  // No bin may be passed on before it is complete.

  for (int bin = threadIdx.x; bin < bins; bin += blockDim.x) {
    const unsigned count = block_counts[bin];
    if (count > 0) atomicAdd(&counts[bin], count);
  }
}

void histogram_shared(const unsigned char* bytes, unsigned* counts, int n) {
  CUDA_CHECK(cudaMemset(counts, 0, bins * sizeof(unsigned)));
  const int blocks = std::min((n + block_size - 1) / block_size, most_blocks);
  count_bytes<<<blocks, block_size>>>(bytes, counts, n);
  CUDA_CHECK(cudaGetLastError());
}
