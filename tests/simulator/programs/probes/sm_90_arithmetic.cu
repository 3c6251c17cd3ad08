// Hashes of what sm_90 adds: 8-bit floats, more of bfloat16, pairs of 16-bit integers, atomics on
// vectors, the election of a lane, and stmatrix.
// flags: --arch sm_90a
// also: --optimized
#include <cuda_fp8.h>

#include "expression_probe.cuh"

using Pair = nv_bfloat162;

#define INSTRUCTION(Element, In, Out, text, ...)                                              \
  probe<Element, In, Out>(text, [] __device__(const In& a, const In& b, const In& c) -> Out { \
    Out d;                                                                                    \
    asm volatile(text : __VA_ARGS__);                                                         \
    return d;                                                                                 \
  })

/// Spreads the exponents over the range of 8-bit floats, and makes ties common.
__device__ float coarse(float a, float b) {
  const int bits = __float_as_int(b);
  return __int_as_float(__float_as_int(a) & (bits & 1 ? ~0 : ~0x7ffff)) * (1 << (bits >> 1 & 15)) /
         8;
}

void probe_small_floats() {
  PROBE(float, float, uint8_t, __nv_fp8_e4m3(coarse(a, b)).__x);
  PROBE(float, float, uint8_t, __nv_fp8_e5m2(coarse(a, b) * (c < 0 ? 64 : 0x1p-12F)).__x);
  PROBE(float, float, uint16_t, __nv_fp8x2_e4m3(make_float2(a, b / 64)).__x);
  PROBE(float, float, uint32_t, __nv_fp8x4_e5m2(make_float4(a, b, c, -a)).__x);
  PROBE(float, float, uint8_t, __nv_cvt_float_to_fp8(coarse(a, b), __NV_NOSAT, __NV_E4M3));
  PROBE(half, half2, uint16_t, __nv_fp8x2_e4m3(a).__x);
  PROBE(half, half2, uint16_t, __nv_fp8x2_e5m2(a).__x);
  PROBE(nv_bfloat16, Pair, uint16_t, __nv_fp8x2_e4m3(a).__x);
  PROBE(int, uint16_t, half2, __nv_cvt_fp8x2_to_halfraw2(a, __NV_E4M3));
  PROBE(int, uint16_t, half2, __nv_cvt_fp8x2_to_halfraw2(a, __NV_E5M2));
  PROBE(int, __nv_fp8_e4m3, float, float(a));
  INSTRUCTION(float, float, uint16_t, "cvt.rn.satfinite.relu.e4m3x2.f32 %0, %1, %2;",
              "=h"(d) : "f"(a), "f"(b));
  INSTRUCTION(half, uint32_t, uint16_t, "cvt.rn.satfinite.relu.e5m2x2.f16x2 %0, %1;",
              "=h"(d) : "r"(a));
  INSTRUCTION(int, uint16_t, uint32_t, "cvt.rn.relu.f16x2.e4m3x2 %0, %1;", "=r"(d) : "h"(a));
}

void probe_16_bit_floats() {
  PROBE(nv_bfloat16, Pair, Pair, __hadd2_rn(a, b));
  PROBE(nv_bfloat16, Pair, Pair, __hsub2_rn(a, b));
  PROBE(nv_bfloat16, Pair, Pair, __hmul2_rn(a, b));
  PROBE(nv_bfloat16, nv_bfloat16, nv_bfloat16, __hneg(__habs(a)));
  PROBE(nv_bfloat16, Pair, Pair, __hgeu2(a, b));
  PROBE(nv_bfloat16, Pair, unsigned, __hlt2_mask(a, b));
  PROBE(nv_bfloat16, nv_bfloat16, int, (a < b) + 2 * (a == c) + 4 * __hisnan(b));
  PROBE(nv_bfloat16, nv_bfloat16, float, __bfloat162float(a));
  PROBE(nv_bfloat16, nv_bfloat16, int, __bfloat162int_rd(a));
  PROBE(nv_bfloat16, nv_bfloat16, long long, __bfloat162ll_rn(a));
  PROBE(nv_bfloat16, nv_bfloat16, uint16_t, __bfloat162ushort_rz(a));
  PROBE(nv_bfloat16, nv_bfloat16, nv_bfloat16, hfloor(a));
  PROBE(half, half, nv_bfloat16, nv_bfloat16(a));
  PROBE(int, int, nv_bfloat16, __int2bfloat16_ru(a));
  PROBE(int, long long, nv_bfloat16, __ll2bfloat16_rn((a & -(1LL << 54)) | (b & 1)));
  PROBE(double, double, nv_bfloat16, __double2bfloat16(a));
  PROBE(float, float, nv_bfloat16, __float2bfloat16_rd(a));
  INSTRUCTION(float, float, uint32_t, "cvt.rn.satfinite.f16x2.f32 %0, %1, %2;", "=r"(d) : "f"(a),
              "f"(b));
  INSTRUCTION(float, float, uint16_t, "cvt.rn.satfinite.relu.bf16.f32 %0, %1;", "=h"(d) : "f"(a));
  INSTRUCTION(float, float, uint32_t, "cvt.rn.tf32.f32 %0, %1;", "=r"(d) : "f"(coarse(a, b) + c));
  INSTRUCTION(float, float, uint32_t, "cvt.rz.relu.tf32.f32 %0, %1;", "=r"(d) : "f"(a));
}

void probe_integers() {
  PROBE(int, unsigned, unsigned, __vimax3_s16x2(a, b, c));
  PROBE(int, unsigned, unsigned, __viaddmin_u16x2(a, b, c));
  PROBE(int, unsigned, unsigned, __viaddmax_s16x2_relu(a, b, c));
  PROBE(int, int, int, __vimin_s32_relu(a, b));
  PROBE(int, unsigned, unsigned, __vadd2(a, b) ^ __vmins2(a, c) ^ __vmaxu2(b, c));
}

template <class T>
__device__ T after_atomic_add(const T& cell, const T& addend) {
  const T old = atomicAdd(const_cast<T*>(&cell), addend);
  return threadIdx.x % 2 == 0 ? old : cell;
}

__device__ uint2 after_atomic_maximum(const uint2& cell, uint2 halves) {
  asm volatile("red.global.v2.f16x2.max.noftz [%0], {%1, %2};" ::"l"(&cell), "r"(halves.x),
               "r"(halves.y)
               : "memory");
  return cell;
}

__device__ unsigned elect(unsigned mask) {
  unsigned result = 0;
  if ((mask >> threadIdx.x % 32 & 1) == 0) return result;
  asm volatile("{ .reg .pred p; elect.sync %0|p, %1; @p add.u32 %0, %0, 100; }"
               : "=r"(result)
               : "r"(mask));
  return result;
}

template <int matrices, bool is_transposed>
__device__ uint4 stored_matrices(uint4 a) {
  __shared__ uint4 rows[128];
  rows[threadIdx.x] = {};
  __syncwarp();
  const unsigned row = __cvta_generic_to_shared(&rows[threadIdx.x ^ 5]);
#define STORE(form, registers)                                                                   \
  asm volatile("stmatrix.sync.aligned.m8n8." form ".shared.b16 [%0], " registers ";" ::"r"(row), \
               "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w)                                            \
               : "memory")
  if (matrices == 1) STORE("x1", "{%1}");
  if (matrices == 2) STORE("x2.trans", "{%1, %2}");
  if (matrices == 4 && !is_transposed) STORE("x4", "{%1, %2, %3, %4}");
  if (matrices == 4 && is_transposed) STORE("x4.trans", "{%1, %2, %3, %4}");
  __syncwarp();
  return rows[threadIdx.x];
}

int main() {
  probe_small_floats();
  probe_16_bit_floats();
  probe_integers();
  PROBE(float, float2, float2, after_atomic_add(a, b));
  PROBE(float, float4, float4, after_atomic_add(a, b));
  PROBE(nv_bfloat16, Pair, Pair, after_atomic_add(a, b));
  PROBE(half, uint2, uint2, after_atomic_maximum(a, b));
  PROBE(int, unsigned, unsigned, elect(~0U));
  PROBE(int, unsigned, unsigned, elect(__shfl_sync(~0U, a & b, 0)));
  PROBE(int, uint4, uint4, stored_matrices<1, false>(a));
  PROBE(int, uint4, uint4, stored_matrices<2, true>(a));
  PROBE(int, uint4, uint4, stored_matrices<4, false>(a));
  PROBE(int, uint4, uint4, stored_matrices<4, true>(a));
}
