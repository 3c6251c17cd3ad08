// Looks readings up in a table that each block keeps in shared memory, with every warp slot in use.
#include <algorithm>

#include "../../chapters/cuda_check.hpp"

constexpr int table_size = 12'000;
// Only a few copies of the table fit on a multiprocessor, so each must serve many warps.
constexpr int block_size = 1024;

// The straight line between the two entries on either side of the reading.
__device__ float interpolate(const float* table, float reading) {
  const int entry = static_cast<int>(reading);
  return table[entry] + (reading - entry) * (table[entry + 1] - table[entry]);
}

__global__ void look_up(const float* table, const float* readings, float* out, int n) {
  __shared__ float staged[table_size];
  for (int slot = threadIdx.x; slot < table_size; slot += block_size) staged[slot] = table[slot];
  __syncthreads();

  const int stride = gridDim.x * block_size;
  for (int index = blockIdx.x * block_size + threadIdx.x; index < n; index += stride) {
    out[index] = interpolate(staged, readings[index]);
  }
}

// How many blocks the GPU can run at once.
int resident_blocks() {
  int device = 0;
  int multiprocessors = 0;
  int blocks_on_each = 0;
  CUDA_CHECK(cudaGetDevice(&device));
  CUDA_CHECK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device));
  CUDA_CHECK(
      cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks_on_each, look_up, block_size, 0));
  return multiprocessors * blocks_on_each;
}

void table_lookup(const float* table, const float* readings, float* out, int n) {
  // Every block copies the whole table, so there are no more than it takes to fill the GPU.
  const int blocks = std::min((n + block_size - 1) / block_size, resident_blocks());
  look_up<<<blocks, block_size>>>(table, readings, out, n);
  CUDA_CHECK(cudaGetLastError());
}
