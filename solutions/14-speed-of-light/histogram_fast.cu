// Counts bytes at the speed of memory: wide loads, and a copy of the bins in each shared bank.
#include <algorithm>

#include "../../chapters/cuda_check.hpp"

constexpr int warp_size = 32;
constexpr int bins = 256;
constexpr int block_size = 1024;
constexpr int chunk_size = sizeof(uint4);
constexpr int chunks_per_thread = 2;
constexpr int chunks_per_tile = block_size * chunks_per_thread;

// Column `lane` is that lane's own histogram, and lies wholly in bank `lane`. So no two lanes of a
// warp ever meet in a bank, whatever the bytes are. Warps share the columns, and need atomics.
using LaneCounts = unsigned[bins][warp_size];

__device__ void count_word(LaneCounts& lane_counts, int lane, unsigned word) {
#pragma unroll
  for (int shift = 0; shift < 32; shift += 8) {
    atomicAdd(&lane_counts[(word >> shift) % bins][lane], 1);
  }
}

__global__ void __launch_bounds__(block_size)
    count_bytes(const unsigned char* bytes, unsigned* counts, int n) {
  const int lane = threadIdx.x % warp_size;
  __shared__ LaneCounts lane_counts;
  for (int bin = threadIdx.x / warp_size; bin < bins; bin += block_size / warp_size) {
    lane_counts[bin][lane] = 0;
  }
  __syncthreads();

  const uint4* all_chunks = reinterpret_cast<const uint4*>(bytes);
  const int chunks = n / chunk_size;
  const int own_chunk = blockIdx.x * chunks_per_tile + threadIdx.x;
  for (int first = own_chunk; first < chunks; first += gridDim.x * chunks_per_tile) {
    // All the loads start before the first is needed. __ldcs tells the caches not to keep the data.
    uint4 loaded[chunks_per_thread];
#pragma unroll
    for (int step = 0; step < chunks_per_thread; ++step) {
      const int chunk = first + step * block_size;
      if (chunk < chunks) loaded[step] = __ldcs(all_chunks + chunk);
    }
#pragma unroll
    for (int step = 0; step < chunks_per_thread; ++step) {
      if (first + step * block_size >= chunks) break;
      count_word(lane_counts, lane, loaded[step].x);
      count_word(lane_counts, lane, loaded[step].y);
      count_word(lane_counts, lane, loaded[step].z);
      count_word(lane_counts, lane, loaded[step].w);
    }
  }

  // Up to 15 bytes follow the last whole chunk. The grid's first threads take one each.
  if (own_chunk < n % chunk_size) {
    atomicAdd(&lane_counts[bytes[chunks * chunk_size + own_chunk]][lane], 1);
  }
  __syncthreads();

  // A thread adds up one bin's copies. Each lane starts at its own column, and so in its own bank.
  for (int bin = threadIdx.x; bin < bins; bin += block_size) {
    unsigned count = 0;
    // Unrolled in full, this loop takes so many registers that only half as many blocks fit.
#pragma unroll 4
    for (int step = 0; step < warp_size; ++step) {
      count += lane_counts[bin][(lane + step) % warp_size];
    }
    atomicAdd(&counts[bin], count);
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
      cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks_on_each, count_bytes, block_size, 0));
  return multiprocessors * blocks_on_each;
}

void histogram_fast(const unsigned char* bytes, unsigned* counts, int n) {
  // Each block must clear and add up 32 KB, so there are no more than it takes to fill the GPU.
  static const int most_blocks = resident_blocks();
  const int tiles = (n - 1) / (chunks_per_tile * chunk_size) + 1;
  CUDA_CHECK(cudaMemsetAsync(counts, 0, bins * sizeof(unsigned)));
  count_bytes<<<std::min(tiles, most_blocks), block_size>>>(bytes, counts, n);
  CUDA_CHECK(cudaGetLastError());
}
