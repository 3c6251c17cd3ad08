// A warp has two rows. Codes are converted one by one and used as they are, from 0 to 15, and
// 8 times the sum of x is taken off afterwards. Sums of 16 terms are halves.
#include <cuda_fp16.h>

struct alignas(16) Eight {
  half cells[8];
};

__global__ void multiply(const uint2* codes, const half* scales, const Eight* x, half* y, int rows,
                         int cols) {
  const int own_rows[2] = {static_cast<int>(blockIdx.x), static_cast<int>(rows - 1 - blockIdx.x)};
  float sums[2] = {};
  for (int part = threadIdx.x; part < cols / 16; part += 32) {
    const Eight cells[2] = {x[2 * part], x[2 * part + 1]};
    for (int side = 0; side < 2; ++side) {
      const uint2 words = codes[own_rows[side] * (cols / 16) + part];
      half products = __float2half(0);
      half offsets = __float2half(0);
      for (int col = 0; col < 16; ++col) {
        const unsigned word = col < 8 ? words.x : words.y;
        const half cell = cells[col / 8].cells[col % 8];
        products += __uint2half_rn(word >> (col % 8 / 2 * 4 + col % 2 * 16) & 15) * cell;
        offsets += cell;
      }
      const float scale = scales[own_rows[side] * (cols / 128) + part / 8];
      sums[side] += scale * (__half2float(products) - 8 * __half2float(offsets));
    }
  }
  for (float& sum : sums) {
    for (int offset = 16; offset > 0; offset /= 2) sum += __shfl_down_sync(~0U, sum, offset);
  }
  if (threadIdx.x != 0) return;
  for (int side = 0; side < 2; ++side) y[own_rows[side]] = __float2half(sums[side]);
}

void gemv_int4(const unsigned* codes, const half* scales, const half* x, half* y, int rows,
               int cols) {
  multiply<<<(rows + 1) / 2, 32>>>(reinterpret_cast<const uint2*>(codes), scales,
                                   reinterpret_cast<const Eight*>(x), y, rows, cols);
}
