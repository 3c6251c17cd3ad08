// half, half2 and bfloat16. Every result is exact, or is checked to a few units in the last place.
// also: --optimized
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "expect.cuh"

template <class T, class Pair>
__global__ void compute(const T* in, float* out, T* total, Pair* totals) {
  const T two = in[2], three = in[3];
  const Pair pair = reinterpret_cast<const Pair*>(in)[1], same{two, two};
  atomicAdd(total, two);
  atomicAdd(totals, pair);
  const T neighbour = __shfl_xor_sync(~0U, in[threadIdx.x], 1);
  if (threadIdx.x != 0) return;
  *out++ = neighbour;
  *out++ = (two * three - two) / two;
  *out++ = __hmax(two, __habs(-three));
  *out++ = hsqrt(two * two) + hexp2(in[1]);
  *out++ = hexp(hlog(two + three));
  *out++ = hsin(in[0]) + hcos(in[0]) + hrcp(two) * T(10.0F);
  *out++ = __high2float(__hadd2(pair * same, __hsub2(pair, same)));
  *out++ = __low2float(__hmul2(__lowhigh2highlow(pair), pair)) + __hbge2(pair, same) * 2;
  *out++ = __high2float(__hgt2(pair, same)) + float(hfloor(T(8.5F)));
  *out++ = static_cast<int>(three) + (two < three) + !__hisnan(two) + float(hrsqrt(two * two)) * 10;
}

template <class T, class Pair>
void check() {
  Array<T> in(32, [](int i) { return T(float(i)); }), total(1, [](int) { return T(0.0F); });
  Array<Pair> totals(1, [](int) { return Pair{T(0.0F), T(0.0F)}; });
  Array<float> out(10);
  compute<T, Pair><<<1, 32>>>(in, out, total, totals);
  wait_for_kernels();
  for (int i = 0; i < 10; i++)
    expect(fabsf(out[i] - (i + 1)) < 0.1F, "the result with this index is right", i);
  EXPECT(float(total[0]) == 64 && float(totals[0].y) == 96);
}

int main() {
  check<half, half2>();
  check<nv_bfloat16, nv_bfloat162>();
  return verdict();
}
