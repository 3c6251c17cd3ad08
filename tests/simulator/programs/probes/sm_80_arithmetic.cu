// Hashes of the arithmetic that sm_80 adds: bfloat16, tf32 and warp reductions.
// flags: --arch sm_80
// also: --optimized
#include <mma.h>

#include "expression_probe.cuh"

using Pair = nv_bfloat162;

int main() {
  PROBE(nv_bfloat16, nv_bfloat16, nv_bfloat16, __hadd(a, b));
  PROBE(nv_bfloat16, nv_bfloat16, nv_bfloat16, __hmul(a, b));
  PROBE(nv_bfloat16, nv_bfloat16, nv_bfloat16, __hfma(a, b, c));
  PROBE(nv_bfloat16, nv_bfloat16, nv_bfloat16, __hfma_relu(a, b, c));
  PROBE(nv_bfloat16, nv_bfloat16, nv_bfloat16, __hmax(a, __hmin_nan(b, c)));
  PROBE(nv_bfloat16, nv_bfloat16, int, (a < b) + 2 * (a == c) + 4 * __hisnan(b));
  PROBE(nv_bfloat16, nv_bfloat16, int, __bfloat162int_rn(a));
  PROBE(nv_bfloat16, Pair, Pair, __hfma2(a, b, c));
  PROBE(nv_bfloat16, Pair, Pair, __hsub2(__habs2(a), __hneg2(b)));
  PROBE(nv_bfloat16, Pair, Pair, __hmin2(a, b));
  PROBE(half, half2, half2, __hmax2(a, __hfma2_relu(a, b, c)));
  PROBE(float, float, nv_bfloat16, __float2bfloat16(a));
  PROBE(float, float, nv_bfloat16, __float2bfloat16_rz(a));
  PROBE(float, float, Pair, __floats2bfloat162_rn(a, b));
  PROBE(float, float, half2, __floats2half2_rn(a, b));
  PROBE(float, float, float, nvcuda::wmma::__float_to_tf32(a));
  PROBE(int, int, nv_bfloat16, __int2bfloat16_rn(a));
  PROBE(int, int, int, __reduce_add_sync(~0U, a));
  PROBE(int, int, int, __reduce_min_sync(~0U, a) ^ __reduce_max_sync(~0U, unsigned(b)));
  PROBE(int, unsigned, unsigned,
        __reduce_xor_sync(threadIdx.x % 2 == 0 ? 0x55555555 : 0xaaaaaaaa, a));
}
