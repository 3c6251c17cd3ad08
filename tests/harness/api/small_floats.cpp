#include "harness/api/small_floats.hpp"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

namespace harness {

template <>
Half::SmallFloat(double value) : bits_(__half_raw(__double2half(value)).x) {}

template <>
Half::operator float() const {
  return __half2float(__half_raw{bits_});
}

template <>
BFloat16::SmallFloat(double value) : bits_(__nv_bfloat16_raw(__double2bfloat16(value)).x) {}

template <>
BFloat16::operator float() const {
  return __bfloat162float(__nv_bfloat16_raw{bits_});
}

}  // namespace harness
