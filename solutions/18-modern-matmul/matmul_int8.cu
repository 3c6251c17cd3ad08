// Multiplies matrices of bytes, each of whose rows has a scale. The tensor cores sum in integers,
// and the scales are applied once, at the end.
#include <cstdint>

#include "../../solutions/18-modern-matmul/pipeline.hpp"

using Shared = StagesThenResults<half2>;

// Two chunks hold 32 bytes, so the fragments of halves serve for an instruction twice as deep.
__device__ void mma_bytes(int4& sums, uint4 a, uint2 b) {
  asm("mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32 "
      "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+r"(sums.x), "+r"(sums.y), "+r"(sums.z), "+r"(sums.w)
      : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "r"(b.x), "r"(b.y));
}

// A tile may hang over the edge of c, where there are no scales.
__device__ float scale_or_zero(const float* scales, int count, int index) {
  return index < count ? scales[index] : 0.0F;
}

__global__ void multiply(const std::int8_t* a, const float* a_scales, const std::int8_t* b,
                         const float* b_scales, half* c, int m, int n, int k) {
  Shared& shared = shared_as<Shared>();
  Sums<int4> sums = {};
  add_product<mma_bytes>(sums, shared.stages, band_of(a, m, k, first_row()),
                         band_of(b, n, k, first_col()));
  for_each_pair(sums, [&](int row, int col, int left, int right) {
    const float row_scale = scale_or_zero(a_scales, m, first_row() + row);
    const float left_scale = row_scale * scale_or_zero(b_scales, n, first_col() + col);
    const float right_scale = row_scale * scale_or_zero(b_scales, n, first_col() + col + 1);
    shared.results.at(row, col) = __floats2half2_rn(left * left_scale, right * right_scale);
  });
  __syncthreads();
  shared.results.copy_to(c, m, n);
}

void matmul_int8(const std::int8_t* a, const float* a_scales, const std::int8_t* b,
                 const float* b_scales, half* c, int m, int n, int k) {
  launch_with_shared<Shared>(multiply, tiles_of(m, n), a, a_scales, b, b_scales, c, m, n, k);
}
