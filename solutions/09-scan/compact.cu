// Keeps the positive values, in order: flag them, scan the flags, and scatter.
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

int tiles_for(int n) { return (n + tile_size - 1) / tile_size; }

// The inclusive scan of scan_device, in place.
void scan(int* values, int n) {
  const int tiles = tiles_for(n);
  int* totals = nullptr;
  CUDA_CHECK(cudaMalloc(&totals, tiles * sizeof(int)));
  scan_tiles<<<tiles, tile_size>>>(values, values, totals, n);
  CUDA_CHECK(cudaGetLastError());
  if (tiles > 1) {
    scan(totals, tiles);
    add_earlier_tiles<<<tiles, tile_size>>>(values, totals, n);
    CUDA_CHECK(cudaGetLastError());
  }
  CUDA_CHECK(cudaFree(totals));
}

__device__ bool is_kept(int value) { return value > 0; }

__global__ void flag_positive(const int* in, int* flags, int n) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < n) flags[index] = is_kept(in[index]) ? 1 : 0;
}

__global__ void scatter(const int* in, const int* kept_so_far, int* out, int* count, int n) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= n) return;
  const int value = in[index];
  // The scan is inclusive, so a kept value has counted itself.
  if (is_kept(value)) out[kept_so_far[index] - 1] = value;
  if (index == n - 1) *count = kept_so_far[index];
}

void compact(const int* in, int* out, int* count, int n) {
  int* flags = nullptr;
  CUDA_CHECK(cudaMalloc(&flags, n * sizeof(int)));
  flag_positive<<<tiles_for(n), tile_size>>>(in, flags, n);
  CUDA_CHECK(cudaGetLastError());
  scan(flags, n);
  scatter<<<tiles_for(n), tile_size>>>(in, flags, out, count, n);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaFree(flags));
}
