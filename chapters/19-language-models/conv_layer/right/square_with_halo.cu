// A block has a square of 8 x 8 pixels with its halo, as in a stencil, and all nine taps read that
// one tile. Each warp has 16 filters, which it loads for itself. No ldmatrix and no cp.async.
#include <cuda_fp16.h>

#include "../task.hpp"

constexpr int side = 8;
constexpr int words = 32;  // Two channels each.

__device__ void mma(float (&sums)[4], const unsigned (&a)[4], unsigned b0, unsigned b1) {
  asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
      "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b0), "r"(b1));
}

// The product is turned round: filters are its rows, and a row of the square gives its columns.
__global__ void convolve(const unsigned* in, const unsigned* weights, const half* bias, half* out,
                         LayerSizes sizes) {
  __shared__ unsigned tile[side + 2][side + 2][words + 4];
  const int squares_across = (sizes.width + side - 1) / side;
  const int top = blockIdx.x / squares_across * side;
  const int left = blockIdx.x % squares_across * side;
  const int first_row = blockIdx.z * sizes.height;
  const int rows = min(side, sizes.height - top);
  const int quad = threadIdx.x / 4;
  const int word = threadIdx.x % 4;
  const int filter = blockIdx.y * 64 + threadIdx.y * 16 + quad;
  const int depth = sizes.channels / 2;

  float sums[side][4] = {};
  for (int first = 0; first < depth; first += words) {
    __syncthreads();
    for (int at = threadIdx.y; at < (rows + 2) * (side + 2); at += blockDim.y) {
      const int row = top + at / (side + 2) - 1;
      const int col = left + at % (side + 2) - 1;
      const bool is_inside = row >= 0 && row < sizes.height && col >= 0 && col < sizes.width;
      tile[at / (side + 2)][at % (side + 2)][threadIdx.x] =
          is_inside ? in[((first_row + row) * sizes.width + col) * depth + first + threadIdx.x] : 0;
    }
    __syncthreads();
    for (int tap = 0; tap < 9; ++tap) {
      for (int step = word; step < words; step += 8) {
        const unsigned* upper = &weights[(filter * 9 + tap) * depth + first + step];
        const unsigned* lower = upper + 8 * 9 * depth;
        const unsigned factors[4] = {upper[0], lower[0], upper[4], lower[4]};
#pragma unroll
        for (int row = 0; row < side; ++row) {
          if (row >= rows) break;
          const unsigned* pixel = &tile[row + tap / 3][quad + tap % 3][step];
          mma(sums[row], factors, pixel[0], pixel[4]);
        }
      }
    }
  }

#pragma unroll
  for (int row = 0; row < side; ++row) {
    for (int cell = 0; cell < 4; ++cell) {
      const int col = left + 2 * word + cell % 2;
      const int own_filter = filter + cell / 2 * 8;
      if (row >= rows || col >= sizes.width) continue;
      out[((first_row + top + row) * sizes.width + col) * sizes.filters + own_filter] =
          __hmax(__float2half(sums[row][cell]) + bias[own_filter], __float2half(0));
    }
  }
}

void conv_layer(const half* in, const half* weights, const half* bias, half* out,
                LayerSizes sizes) {
  const int squares = (sizes.height + side - 1) / side * ((sizes.width + side - 1) / side);
  convolve<<<dim3(squares, sizes.filters / 64, sizes.images), dim3(32, 4)>>>(
      reinterpret_cast<const unsigned*>(in), reinterpret_cast<const unsigned*>(weights), bias, out,
      sizes);
}
