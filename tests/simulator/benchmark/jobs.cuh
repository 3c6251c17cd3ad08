// The benchmark's kernels, each beside a plain host loop that gives the same numbers. Inputs are
// small whole numbers, so that the order of adding makes no difference.
#pragma once

#include <mma.h>

#include <cmath>

constexpr int tile = 16;
constexpr int block_threads = 256;
constexpr int warp_lanes = 32;
constexpr int bins = 16;
constexpr int patch = 4;

__global__ void add(const float* a, const float* b, float* out, int n) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < n) out[index] = a[index] + b[index];
}

inline void add_on_host(const float* a, const float* b, float* out, int n) {
  for (int index = 0; index < n; ++index) out[index] = a[index] + b[index];
}

__global__ void add_in_place(const float* a, const float* /*b*/, float* out, int n) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < n) out[index] += a[index];
}

inline void add_in_place_on_host(const float* a, const float* /*b*/, float* out, int n) {
  for (int index = 0; index < n; ++index) out[index] += a[index];
}

__global__ void transpose(const float* a, const float* /*b*/, float* out, int side) {
  __shared__ float cells[tile][tile + 1];
  const int left = blockIdx.x * tile;
  const int top = blockIdx.y * tile;
  cells[threadIdx.y][threadIdx.x] = a[(top + threadIdx.y) * side + left + threadIdx.x];
  __syncthreads();
  out[(left + threadIdx.y) * side + top + threadIdx.x] = cells[threadIdx.x][threadIdx.y];
}

inline void transpose_on_host(const float* a, const float* /*b*/, float* out, int side) {
  for (int row = 0; row < side; ++row) {
    for (int col = 0; col < side; ++col) out[col * side + row] = a[row * side + col];
  }
}

__global__ void block_sums(const float* a, const float* /*b*/, float* out, int /*n*/) {
  __shared__ float sums[block_threads];
  sums[threadIdx.x] = a[blockIdx.x * block_threads + threadIdx.x];
  for (unsigned stride = block_threads / 2; stride > 0; stride /= 2) {
    __syncthreads();
    if (threadIdx.x < stride) sums[threadIdx.x] += sums[threadIdx.x + stride];
  }
  if (threadIdx.x == 0) out[blockIdx.x] = sums[0];
}

__global__ void warp_sums(const float* a, const float* /*b*/, float* out, int /*n*/) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = a[index];
  for (int distance = warp_lanes / 2; distance > 0; distance /= 2)
    sum += __shfl_down_sync(0xffffffff, sum, distance);
  if (threadIdx.x % warp_lanes == 0) out[index / warp_lanes] = sum;
}

template <int group>
void sums_on_host(const float* a, const float* /*b*/, float* out, int n) {
  for (int first = 0; first < n; first += group) {
    float sum = 0;
    for (int index = first; index < first + group; ++index) sum += a[index];
    out[first / group] = sum;
  }
}

__global__ void block_scans(const float* a, const float* /*b*/, float* out, int /*n*/) {
  __shared__ float sums[block_threads];
  const int index = blockIdx.x * block_threads + threadIdx.x;
  sums[threadIdx.x] = a[index];
  for (unsigned distance = 1; distance < block_threads; distance *= 2) {
    __syncthreads();
    const float earlier = threadIdx.x >= distance ? sums[threadIdx.x - distance] : 0;
    __syncthreads();
    sums[threadIdx.x] += earlier;
  }
  out[index] = sums[threadIdx.x];
}

inline void block_scans_on_host(const float* a, const float* /*b*/, float* out, int n) {
  for (int first = 0; first < n; first += block_threads) {
    float sum = 0;
    for (int index = first; index < first + block_threads; ++index) out[index] = sum += a[index];
  }
}

__global__ void stencil(const float* a, const float* /*b*/, float* out, int side) {
  const int row = blockIdx.y * tile + threadIdx.y;
  const int col = blockIdx.x * tile + threadIdx.x;
  if (row == 0 || col == 0 || row == side - 1 || col == side - 1) return;
  const int at = row * side + col;
  out[at] = a[at - side] + a[at - 1] + a[at] + a[at + 1] + a[at + side];
}

inline void stencil_on_host(const float* a, const float* /*b*/, float* out, int side) {
  for (int row = 1; row < side - 1; ++row) {
    for (int at = row * side + 1; at < (row + 1) * side - 1; ++at)
      out[at] = a[at - side] + a[at - 1] + a[at] + a[at + 1] + a[at + side];
  }
}

__global__ void count_in_global(const float* a, const float* /*b*/, float* out, int /*n*/) {
  atomicAdd(&out[static_cast<int>(a[blockIdx.x * blockDim.x + threadIdx.x])], 1.0F);
}

__global__ void count_in_shared(const float* a, const float* /*b*/, float* out, int /*n*/) {
  __shared__ int counts[bins];
  if (threadIdx.x < bins) counts[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&counts[static_cast<int>(a[blockIdx.x * blockDim.x + threadIdx.x])], 1);
  __syncthreads();
  if (threadIdx.x < bins) atomicAdd(&out[threadIdx.x], static_cast<float>(counts[threadIdx.x]));
}

inline void count_on_host(const float* a, const float* /*b*/, float* out, int n) {
  for (int index = 0; index < n; ++index) ++out[static_cast<int>(a[index])];
}

__global__ void lengths(const float* a, const float* b, float* out, int /*n*/) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  out[index] = sqrtf(a[index] * a[index] + b[index] * b[index]);
}

inline void lengths_on_host(const float* a, const float* b, float* out, int n) {
  for (int index = 0; index < n; ++index)
    out[index] = std::sqrt(a[index] * a[index] + b[index] * b[index]);
}

__global__ void exponentials(const float* a, const float* /*b*/, float* out, int /*n*/) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  out[index] = expf(-a[index]);
}

inline void exponentials_on_host(const float* a, const float* /*b*/, float* out, int n) {
  for (int index = 0; index < n; ++index) out[index] = std::exp(-a[index]);
}

__global__ void multiply(const float* a, const float* b, float* out, int side) {
  __shared__ float left[tile][tile];
  __shared__ float right[tile][tile];
  const int row = blockIdx.y * tile + threadIdx.y;
  const int col = blockIdx.x * tile + threadIdx.x;
  float sum = 0;
  for (int base = 0; base < side; base += tile) {
    left[threadIdx.y][threadIdx.x] = a[row * side + base + threadIdx.x];
    right[threadIdx.y][threadIdx.x] = b[(base + threadIdx.y) * side + col];
    __syncthreads();
    for (int k = 0; k < tile; ++k) sum += left[threadIdx.y][k] * right[k][threadIdx.x];
    __syncthreads();
  }
  out[row * side + col] = sum;
}

/// Each thread has a patch of sums, which with `-G` is in local memory.
__global__ void multiply_in_patches(const float* a, const float* b, float* out, int side) {
  const int top = (blockIdx.y * blockDim.y + threadIdx.y) * patch;
  const int left = (blockIdx.x * blockDim.x + threadIdx.x) * patch;
  float sums[patch][patch] = {};
  for (int k = 0; k < side; ++k) {
    for (int row = 0; row < patch; ++row) {
      for (int col = 0; col < patch; ++col)
        sums[row][col] += a[(top + row) * side + k] * b[k * side + left + col];
    }
  }
  for (int row = 0; row < patch; ++row) {
    for (int col = 0; col < patch; ++col) out[(top + row) * side + left + col] = sums[row][col];
  }
}

/// A block is one warp.
__global__ void multiply_on_tensor_cores(const float* a, const float* b, float* out, int side) {
  namespace wmma = nvcuda::wmma;
  __shared__ __align__(32) __half left[tile * tile];
  __shared__ __align__(32) __half right[tile * tile];
  wmma::fragment<wmma::matrix_a, tile, tile, tile, __half, wmma::row_major> left_cells;
  wmma::fragment<wmma::matrix_b, tile, tile, tile, __half, wmma::row_major> right_cells;
  wmma::fragment<wmma::accumulator, tile, tile, tile, float> sums;
  wmma::fill_fragment(sums, 0);
  for (int base = 0; base < side; base += tile) {
    for (int cell = threadIdx.x; cell < tile * tile; cell += warp_lanes) {
      left[cell] = __float2half(a[(blockIdx.y * tile + cell / tile) * side + base + cell % tile]);
      right[cell] = __float2half(b[(base + cell / tile) * side + blockIdx.x * tile + cell % tile]);
    }
    __syncwarp();
    wmma::load_matrix_sync(left_cells, left, tile);
    wmma::load_matrix_sync(right_cells, right, tile);
    wmma::mma_sync(sums, left_cells, right_cells, sums);
    __syncwarp();
  }
  wmma::store_matrix_sync(&out[(blockIdx.y * side + blockIdx.x) * tile], sums, side,
                          wmma::mem_row_major);
}

inline void multiply_on_host(const float* a, const float* b, float* out, int side) {
  for (int row = 0; row < side; ++row) {
    for (int col = 0; col < side; ++col) {
      float sum = 0;
      for (int k = 0; k < side; ++k) sum += a[row * side + k] * b[k * side + col];
      out[row * side + col] = sum;
    }
  }
}
