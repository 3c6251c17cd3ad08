// Hashes of device arithmetic over edge and random inputs. arithmetic.out is the output on a real
// GPU. Only operations with exactly specified results are here; NaN payloads are ignored.
// also: --optimized
#include <cuda_fp16.h>
#include <cstdint>
#include <cstdio>
#include <vector>

using u32 = uint32_t;
using u64 = unsigned long long;
__device__ u64 bits(float x) { return x != x ? 1 : __float_as_uint(x); }
__device__ u64 bits(double x) { return x != x ? 1 : __double_as_longlong(x); }
template <class T>
__device__ u64 bits(T x) {
  return u64(x);
}

constexpr int count = 1024;
u32* inputs;
u64* outputs;

template <class Op>
__global__ void apply(const u32* in, u64* out) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  u32 a = in[t % 32], b = in[t / 32], c = in[(t * 7 + 3) % 64];
  out[t] =
      Op{}(a, b, c, int(a), int(b), __uint_as_float(a), __uint_as_float(b), __uint_as_float(c));
}

template <class Op>
void report(const char* name) {
  apply<Op><<<count / 128, 128>>>(inputs, outputs);
  std::vector<u64> results(count);
  cudaMemcpy(results.data(), outputs, count * sizeof(u64), cudaMemcpyDeviceToHost);
  u64 hash = 1469598103934665603ull;
  for (u64 r : results) hash = (hash ^ r ^ (hash >> 29)) * 1099511628211ull;
  std::printf("%016llx %s\n", hash, name);
}

#define OPERATIONS(X)                                           \
  X(1, __fadd_rn(x, y))                                         \
  X(2, __fadd_rd(x, y))                                         \
  X(3, __fmul_rz(x, y))                                         \
  X(4, fmaf(x, y, z))                                           \
  X(5, x / y)                                                   \
  X(6, sqrtf(x))                                                \
  X(7, fminf(x, y))                                             \
  X(8, rintf(x))                                                \
  X(9, floorf(x))                                               \
  X(10, __saturatef(x))                                         \
  X(11, __float2int_rn(x))                                      \
  X(12, __float2uint_rz(x))                                     \
  X(13, __float2ll_rd(x))                                       \
  X(14, __int2float_rn(i))                                      \
  X(15, __uint2float_ru(a))                                     \
  X(16, double(x) / double(y))                                  \
  X(17, fma(double(x), double(y), double(z)))                   \
  X(18, float(__dmul_rn(double(x), 1.1)))                       \
  X(19, __half2float(__float2half(x)))                          \
  X(20, __half2float(__hadd(__float2half(x), __float2half(y)))) \
  X(21, x < y)                                                  \
  X(22, !(x >= y))                                              \
  X(23, b ? a / b : 0)                                          \
  X(24, j > 0 ? i % j : 0)                                      \
  X(25, __mulhi(i, j))                                          \
  X(26, __umul64hi(u64(a) << 32 | b, u64(c) << 31 | a))         \
  X(27, __popc(a))                                              \
  X(28, __clz(i))                                               \
  X(29, __ffs(i))                                               \
  X(30, __brev(a))                                              \
  X(31, __byte_perm(a, b, c & 0x7777))                          \
  X(32, __funnelshift_l(a, b, c))                               \
  X(33, i >> (b & 31))                                          \
  X(34, static_cast<signed char>(a) * static_cast<short>(b))    \
  X(35, __ballot_sync(~0u, x > y))                              \
  X(36, __shfl_down_sync(~0u, a, b & 31, 16))                   \
  X(37, __shfl_xor_sync(~0u, a, b & 31))                        \
  X(38, __match_any_sync(~0u, a & 3))                           \
  X(39, __syncthreads_count(i < j))

#define DEFINE(name, ...)                                                                     \
  struct op_##name {                                                                          \
    __device__ u64 operator()(u32 a, u32 b, u32 c, int i, int j, float x, float y, float z) { \
      return bits(__VA_ARGS__);                                                               \
    }                                                                                         \
  };
#define RUN(name, ...) report<op_##name>(#__VA_ARGS__);
OPERATIONS(DEFINE)

int main() {
  std::vector<u32> values{0,          1,          2,          31,         33,         0x7fffffff,
                          0x80000000, 0xffffffff, 0x3f800000, 0xbfc00000, 0x40200000, 0x7f800000,
                          0xff800000, 0x7f7fffff, 0x00800000, 0x4f000000};
  for (u32 state = 12345; values.size() < 64;) {
    state = state * 1664525u + 1013904223u;
    values.push_back(values.size() % 2 ? state : (state & 0x87ffffff) | 0x40000000);
  }
  cudaMalloc(&inputs, 64 * sizeof(u32));
  cudaMalloc(&outputs, count * sizeof(u64));
  cudaMemcpy(inputs, values.data(), 64 * sizeof(u32), cudaMemcpyHostToDevice);
  OPERATIONS(RUN)
  cudaFree(inputs);
  cudaFree(outputs);
}
