/// @file
/// Eight halves that move together, and reductions whose result every lane gets.
#pragma once

#include <cuda_fp16.h>

constexpr int warp_size = 32;
constexpr unsigned all_lanes = 0xffffffff;
constexpr int pack_size = 8;

/// What one instruction can load or store. `Pack{}` is all zeros.
struct alignas(16) Pack {
  half cells[pack_size];
};

/// The pack that starts at `first`, which must be a multiple of 16 bytes.
__device__ __forceinline__ const Pack& pack_at(const half* first) {
  return *reinterpret_cast<const Pack*>(first);
}

__device__ __forceinline__ Pack& pack_at(half* first) { return *reinterpret_cast<Pack*>(first); }

/// The sum over each run of `lanes` neighbouring lanes, a power of two. The whole warp calls it.
template <int lanes = warp_size>
__device__ __forceinline__ float sum_of_lanes(float value) {
#pragma unroll
  for (int bit = lanes / 2; bit > 0; bit /= 2) value += __shfl_xor_sync(all_lanes, value, bit);
  return value;
}

/// The same for the maximum.
template <int lanes = warp_size>
__device__ __forceinline__ float max_of_lanes(float value) {
#pragma unroll
  for (int bit = lanes / 2; bit > 0; bit /= 2) {
    value = fmaxf(value, __shfl_xor_sync(all_lanes, value, bit));
  }
  return value;
}
