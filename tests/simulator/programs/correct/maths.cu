// The device's maths library and intrinsics against the host's library.
// also: --optimized
#include <cmath>

#include "expect.cuh"

constexpr int n = 32;

template <class T, class Function>
__global__ void tabulate(Function function, T* out) {
  out[threadIdx.x] = function(T(threadIdx.x + 1) / (n + 1));
}

/// Compares the two functions at points between 0 and 1.
template <class T, class Device, class Host>
void compare(const char* name, double tolerance, Device device, Host host) {
  Array<T> out(n);
  tabulate<T><<<1, n>>>(device, out);
  wait_for_kernels();
  bool close = true;
  for (int i = 0; i < n; i++) {
    const double wanted = host(T(i + 1) / (n + 1));
    close &= std::fabs(out[i] - wanted) <= tolerance * (1 + std::fabs(wanted));
  }
  expect(close, name, sizeof(T));
}

#define AS(T, tolerance, device, host) \
  compare<T>(                          \
      #device, tolerance, [] __device__(T x) -> T { return device; }, [](T x) { return host; })
#define BOTH(call) AS(float, 1e-5, call, call), AS(double, 1e-12, call, call)
#define FAST(device, host) AS(float, 1e-4, device, host)

void library() {
  BOTH(sin(9 * x) + cos(9 * x) + tan(x));
  BOTH(sin(x * 1048576 * 1048576));
  BOTH(asin(x) + 2 * acos(x) + atan(9 * x) + atan2(x, x - 1));
  BOTH(sinh(x) + cosh(x) + tanh(3 * x));
  BOTH(asinh(x) + acosh(1 + x) + atanh(x));
  BOTH(exp(9 * x) + exp2(x) + expm1(x));
  BOTH(log(x) + log2(x) + log10(x) + log1p(x) + logb(x) + ilogb(x));
  BOTH(pow(x, 3 * x) + pow(-x, 3) + cbrt(x) + hypot(x, 2 * x) + sqrt(x));
  BOTH(erf(x) + 2 * erfc(3 * x));
  BOTH(tgamma(5 * x) + lgamma(9 * x));
  BOTH(fmod(64 * x, x + 1) + remainder(64 * x, x + 1));
  BOTH(round(8 * x) + ceil(8 * x) + trunc(-8 * x) + nearbyint(8 * x) + lround(8 * x) +
       llrint(8 * x));
  BOTH(copysign(x, -x) + fdim(x, x * x) + ldexp(x, 5) + nextafter(x, 2 * x));
  BOTH(std::isnan(sqrt(-x)) + std::isinf(1 / (x * 0)) + std::isfinite(x) + std::signbit(-x));
  AS(double, 1e-12, rsqrt(x) + rcbrt(x) + exp10(x), 1 / sqrt(x) + 1 / cbrt(x) + pow(10, x));
  AS(double, 1e-12, sinpi(x) + cospi(x), sin(M_PI * x) + cos(M_PI * x));
  AS(double, 1e-12, erf(erfinv(x)) + normcdf(normcdfinv(x)), 2 * x);
  AS(double, 1e-9, j0(x) + j1(x) + y0(x), j0(x) + j1(x) + y0(x));
  AS(double, 1e-12, norm3d(x, x, x) + __drcp_rn(x) + __dsqrt_rd(x), sqrt(3) * x + 1 / x + sqrt(x));
}

__device__ float through_pointers(float x) {
  float sine, cosine, whole;
  int exponent;
  sincosf(x, &sine, &cosine);
  const float fraction = frexpf(x, &exponent), rest = modff(9 * x, &whole);
  return sine * sine + cosine * cosine + ldexpf(fraction, exponent) + whole + rest;
}

void intrinsics() {
  FAST(through_pointers(x), 1 + 10 * x);
  FAST(__sinf(x) + __cosf(x) + __tanf(x), sin(x) + cos(x) + tan(x));
  FAST(__expf(x) + __exp10f(x) + __powf(x, 3), exp(x) + pow(10, x) + pow(x, 3));
  FAST(__logf(x) + __log2f(x) + __log10f(x), log(x) + log2(x) + log10(x));
  FAST(__fdividef(1, x) + __frcp_rn(x) + __fdiv_ru(1, x) + __frsqrt_rn(x * x), 4 / x);
  FAST(erff(erfinvf(x)) + normcdff(normcdfinvf(x)) + __fmaf_rz(x, 2, x), 5 * x);
}

__global__ void integers(unsigned* out, unsigned a, unsigned b) {
  *out++ = __mul24(a & 0xff, -2) + __umul24(3, b & 0xff);
  *out++ = __sad(-5, a & 7, 1) + __usad(a, a + 2, 0);
  *out++ = __hadd(int(a), int(a + 3)) + __rhadd(int(a), int(a + 3)) - 2 * a;
  *out++ = __dp4a(a, b, 1U);
  *out++ = __dp2a_lo(a, b, 0U);
  *out++ = __vadd4(a, b);
  *out++ = __vcmpgtu4(a, b);
  *out++ = __vaddus4(a, ~b);
  *out++ = __popcll(a * 0x100000001ULL) + __clzll(a) + __ffsll(1ULL * a << 32);
  *out++ = __fns(a, 0, 2);
  *out++ = __double2hiint(__hiloint2double(a, b));
  *out++ = __brevll(a) >> 32;
}

void integer_intrinsics() {
  const unsigned wanted[] = {0xfffffffb, 12,         3,  21, 0x508,      0x05050505,
                             0xffff,     0xfcfeffff, 84, 8,  0x01020304, 0x20c04080};
  Array<unsigned> out(12);
  integers<<<1, 1>>>(out, 0x01020304, 0x04030201);
  wait_for_kernels();
  for (int i = 0; i < 12; i++)
    expect(out[i] == wanted[i], "the result with this index is right", i);
}

int main() {
  library();
  intrinsics();
  integer_intrinsics();
  return verdict();
}
