// Running sums of a vector of any length: scan the tiles, scan their totals, and add those back.
#include "../../chapters/cuda_check.hpp"

constexpr int warp_size = 32;
constexpr int tile_size = 256;
constexpr int warps_per_tile = tile_size / warp_size;
constexpr unsigned all_lanes = 0xffffffff;

// All 32 lanes must call this. Each gets the sum of the values up to and including its own.
__device__ int warp_scan(int value, int lane) {
  for (int stride = 1; stride < warp_size; stride *= 2) {
    const int left = __shfl_up_sync(all_lanes, value, stride);
    if (lane >= stride) value += left;
  }
  return value;
}

// A thread reads only the element that it writes, so `in` and `out` may be the same array.
__global__ void scan_tiles(const int* in, int* out, int* totals, int n) {
  __shared__ int warp_totals[warps_per_tile];
  const int lane = threadIdx.x % warp_size;
  const int warp = threadIdx.x / warp_size;
  const int index = blockIdx.x * tile_size + threadIdx.x;

  // Threads past the end stay for the shuffles, and bring a zero.
  int sum = warp_scan(index < n ? in[index] : 0, lane);
  if (lane == warp_size - 1) warp_totals[warp] = sum;
  __syncthreads();

  // There are too few warps for a scan of their totals to pay.
  for (int earlier = 0; earlier < warp; ++earlier) sum += warp_totals[earlier];
  if (index < n) out[index] = sum;
  if (threadIdx.x == tile_size - 1) totals[blockIdx.x] = sum;
}

__global__ void add_earlier_tiles(int* out, const int* scanned_totals, int n) {
  const int tile = blockIdx.x;
  const int index = tile * tile_size + threadIdx.x;
  if (tile > 0 && index < n) out[index] += scanned_totals[tile - 1];
}

void scan_device(const int* in, int* out, int n) {
  const int tiles = (n + tile_size - 1) / tile_size;
  int* totals = nullptr;
  CUDA_CHECK(cudaMalloc(&totals, tiles * sizeof(int)));
  scan_tiles<<<tiles, tile_size>>>(in, out, totals, n);
  CUDA_CHECK(cudaGetLastError());

  if (tiles > 1) {
    // The totals are the same problem, 256 times smaller.
    scan_device(totals, totals, tiles);
    add_earlier_tiles<<<tiles, tile_size>>>(out, totals, n);
    CUDA_CHECK(cudaGetLastError());
  }
  CUDA_CHECK(cudaFree(totals));
}
