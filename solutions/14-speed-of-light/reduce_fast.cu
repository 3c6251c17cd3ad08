// Sums ints exactly at the speed of memory: many wide loads in flight, and one atomic a block.
#include "../../chapters/cuda_check.hpp"

constexpr int warp_size = 32;
constexpr int block_size = 256;
constexpr int warps_per_block = block_size / warp_size;
constexpr int quad_size = 4;
constexpr int quads_per_thread = 8;
constexpr int quads_per_block = block_size * quads_per_thread;
constexpr unsigned all_lanes = 0xffffffff;

// All 32 lanes must call this. Only lane 0 gets the sum of their values.
__device__ long long warp_sum(long long value) {
  for (int offset = warp_size / 2; offset > 0; offset /= 2) {
    value += __shfl_down_sync(all_lanes, value, offset);
  }
  return value;
}

// The sum of the calling thread's share of the values.
__device__ long long thread_sum(const int* values, int n) {
  const int4* all_quads = reinterpret_cast<const int4*>(values);
  const int quads = n / quad_size;
  const int first_quad = blockIdx.x * quads_per_block + threadIdx.x;

  // All the loads start before the first is needed. __ldcs tells the caches not to keep the data.
  int4 loaded[quads_per_thread];
#pragma unroll
  for (int step = 0; step < quads_per_thread; ++step) {
    const int quad = first_quad + step * block_size;
    loaded[step] = quad < quads ? __ldcs(all_quads + quad) : make_int4(0, 0, 0, 0);
  }

  long long sum = 0;
#pragma unroll
  for (const int4 four : loaded) sum += static_cast<long long>(four.x) + four.y + four.z + four.w;

  // Up to three values follow the last whole quad. The grid's first threads take one each.
  if (first_quad < n % quad_size) sum += values[quads * quad_size + first_quad];
  return sum;
}

__global__ void add_values(const int* values, long long* total, int n) {
  const int lane = threadIdx.x % warp_size;
  const int warp = threadIdx.x / warp_size;

  __shared__ long long warp_sums[warps_per_block];
  const long long own_warp_sum = warp_sum(thread_sum(values, n));
  if (lane == 0) warp_sums[warp] = own_warp_sum;
  __syncthreads();

  if (warp != 0) return;
  const long long block_sum = warp_sum(lane < warps_per_block ? warp_sums[lane] : 0);
  // atomicAdd has no signed 64-bit form. Unsigned addition gives the same bits.
  if (lane == 0) atomicAdd(reinterpret_cast<unsigned long long*>(total), block_sum);
}

void reduce_fast(const int* values, long long* total, int n) {
  CUDA_CHECK(cudaMemsetAsync(total, 0, sizeof(long long)));
  const int blocks = (n - 1) / (quads_per_block * quad_size) + 1;
  add_values<<<blocks, block_size>>>(values, total, n);
  CUDA_CHECK(cudaGetLastError());
}
