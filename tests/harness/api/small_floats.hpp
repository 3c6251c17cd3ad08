/// @file
/// Floats of 16 bits, as cells of a case. CUDA's own headers are too slow to read for every grader.
#pragma once

#include <cstdint>
#include <vector>

struct __half;
struct __nv_bfloat16;

namespace harness {

/// Has the bits of a `Native`. It is made by rounding to the nearest even value.
template <class Native>
class SmallFloat {
 public:
  SmallFloat() = default;
  explicit SmallFloat(double value);
  operator float() const;

 private:
  std::uint16_t bits_ = 0;
};

using Half = SmallFloat<__half>;
using BFloat16 = SmallFloat<__nv_bfloat16>;

/// @cond
template <>
Half::SmallFloat(double value);
template <>
Half::operator float() const;
template <>
BFloat16::SmallFloat(double value);
template <>
BFloat16::operator float() const;
/// @endcond

/// Each value as another type: `converted<Half>(floats)`, or `converted<float>(halves)`.
template <class To, class From>
std::vector<To> converted(const std::vector<From>& values) {
  return std::vector<To>(values.begin(), values.end());
}

}  // namespace harness
