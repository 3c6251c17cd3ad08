// Hashes of the arithmetic that sm_80 adds: bfloat16, tf32 and warp reductions.
// flags: --arch sm_80
// also: --optimized
#include <mma.h>

#include "matrix_data.cuh"

using Pair = nv_bfloat162;

template <class In, class Out, class Operation>
__global__ void apply(Operation operation, const In* a, const In* b, const In* c, Out* d) {
  const unsigned at = blockIdx.x * blockDim.x + threadIdx.x;
  d[at] = operation(a[at], b[at], c[at]);
}

template <class Element, class In, class Out, class Operation>
void probe(const char* name, Operation operation) {
  constexpr int threads = 128;
  const Trials<Element> inputs[3] = {Trials<Element>(threads * sizeof(In) / sizeof(Element)),
                                     Trials<Element>(threads * sizeof(In) / sizeof(Element)),
                                     Trials<Element>(threads * sizeof(In) / sizeof(Element))};
  const auto input = [&](int which) { return reinterpret_cast<const In*>(&inputs[which][0]); };
  const Trials<Out> results(threads);
  apply<In, Out><<<trials, threads>>>(operation, input(0), input(1), input(2), results);
  results.print(name);
}

#define PROBE(Element, In, Out, ...) \
  probe<Element, In, Out>(           \
      #__VA_ARGS__,                  \
      [] __device__(const In& a, const In& b, const In& c) -> Out { return __VA_ARGS__; })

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
