// Divides each row by its root mean square. A block keeps its row in registers, and reads it once.
#include "../../chapters/19-language-models/packs.hpp"
#include "../../chapters/cuda_check.hpp"

constexpr int packs_per_thread = 4;
constexpr int cols_per_warp = warp_size * packs_per_thread * pack_size;
constexpr int most_warps = 32;
constexpr float epsilon = 1e-5F;

// Every thread of the block must call this, once, and every thread gets the result.
__device__ float block_sum(float value) {
  __shared__ float warp_sums[most_warps];
  const int lane = threadIdx.x % warp_size;
  const int warps = blockDim.x / warp_size;
  const float warp_sum = sum_of_lanes(value);
  if (lane == 0) warp_sums[threadIdx.x / warp_size] = warp_sum;
  __syncthreads();
  return sum_of_lanes(lane < warps ? warp_sums[lane] : 0);
}

__global__ void normalize_rows(const half* __restrict__ in, const half* __restrict__ gain,
                               half* __restrict__ out, int cols) {
  const int row = blockIdx.x;

  Pack kept[packs_per_thread];
#pragma unroll
  for (int step = 0; step < packs_per_thread; ++step) {
    const int col = (step * blockDim.x + threadIdx.x) * pack_size;
    kept[step] = col < cols ? pack_at(&in[row * cols + col]) : Pack{};
  }

  // The squares are floats: the square of 256 is already too large for a half.
  float squares = 0;
#pragma unroll
  for (const Pack& pack : kept) {
    for (const float value : pack.cells) squares += value * value;
  }
  const float scale = rsqrtf(block_sum(squares) / cols + epsilon);

#pragma unroll
  for (int step = 0; step < packs_per_thread; ++step) {
    const int col = (step * blockDim.x + threadIdx.x) * pack_size;
    if (col >= cols) break;
    const Pack gains = pack_at(&gain[col]);
    Pack result;
    for (int cell = 0; cell < pack_size; ++cell) {
      const float normal = __half2float(kept[step].cells[cell]) * scale;
      result.cells[cell] = __float2half(normal * __half2float(gains.cells[cell]));
    }
    pack_at(&out[row * cols + col]) = result;
  }
}

void rms_norm(const half* in, const half* gain, half* out, int rows, int cols) {
  const int warps = (cols + cols_per_warp - 1) / cols_per_warp;
  normalize_rows<<<rows, warps * warp_size>>>(in, gain, out, cols);
  CUDA_CHECK(cudaGetLastError());
}
