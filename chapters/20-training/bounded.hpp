// Numbers that carry a bound on how far the same calculation in floats can be off. A reference that
// is written with them works out its own tolerances.
#pragma once

#include <algorithm>
#include <cmath>

#include "harness/api/expected.hpp"

namespace training {

/// The largest relative error of one rounding to float.
constexpr double roundoff = 0x1p-24;
/// The error of a result that rounding could send anywhere.
constexpr double unbounded = 1e30;

struct Bounded {
  double value;
  double error;

  // NOLINTNEXTLINE(google-explicit-constructor): inputs and constants are exact.
  Bounded(double exact = 0, double most_error = 0) : value(exact), error(most_error) {}

  double largest() const { return std::abs(value) + error; }
  double smallest() const { return std::max(std::abs(value) - error, 0.0); }

  /// The bound is strict for one way of writing a formula. The factor leaves room for the others,
  /// and the last term for results that are flushed to zero.
  double tolerance() const { return 4 * (error + roundoff * std::abs(value)) + 1e-37; }
};

/// The rounding is that of the terms, not of their sum, so that they may be grouped otherwise.
inline Bounded operator+(Bounded a, Bounded b) {
  return {a.value + b.value, a.error + b.error + roundoff * (a.largest() + b.largest())};
}

inline Bounded operator-(Bounded a, Bounded b) { return a + Bounded(-b.value, b.error); }

inline Bounded operator*(Bounded a, Bounded b) {
  return {a.value * b.value, a.error * b.largest() + std::abs(a.value) * b.error +
                                 roundoff * a.largest() * b.largest()};
}

/// Division and roots may be the fast ones, which are off by up to four roundings.
inline Bounded operator/(Bounded a, Bounded b) {
  const double quotient = a.value / b.value;
  if (b.smallest() == 0) return {quotient, unbounded};
  return {quotient,
          (a.error + std::abs(quotient) * b.error + 4 * roundoff * a.largest()) / b.smallest()};
}

inline Bounded sqrt(Bounded a) {
  return {std::sqrt(a.value),
          (1 + 4 * roundoff) * std::sqrt(a.largest()) - std::sqrt(a.smallest())};
}

/// The error of `__expf` grows with its argument.
inline Bounded exp(Bounded a) {
  const double power = std::exp(a.value);
  const double spread = a.error + (4 + 3 * a.largest()) * roundoff;
  return {power, power * (spread < 1 ? spread * (1 + spread) : unbounded)};
}

/// Near 1, the error of `__logf` is absolute.
inline Bounded log(Bounded a) {
  const double logarithm = std::log(a.value);
  if (a.smallest() == 0) return {logarithm, unbounded};
  return {logarithm, a.error / a.smallest() + 8 * roundoff * (1 + std::abs(logarithm))};
}

/// In whatever order terms are added, no addition is off by more than a rounding of all of them.
class Sum {
 public:
  void add(Bounded term) {
    value_ += term.value;
    error_ += term.error;
    magnitudes_ += term.largest();
    ++terms_;
  }

  Bounded total() const { return {value_, error_ + terms_ * roundoff * magnitudes_}; }
  Bounded mean() const { return total() / terms_; }

 private:
  double value_ = 0;
  double error_ = 0;
  double magnitudes_ = 0;
  int terms_ = 0;
};

inline void expect(harness::Expected& expected, Bounded number) {
  expected.add(number.value, number.tolerance());
}

}  // namespace training
