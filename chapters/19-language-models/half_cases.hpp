// What the cases of this chapter share: inputs and results in halves.
#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "harness/api/budget_parts.hpp"
#include "harness/api/width_budgets.hpp"
#include "harness/cases.hpp"

namespace halves {

using namespace harness;

/// The largest relative error of one rounding to half, and to float.
constexpr double half_roundoff = 0x1p-11;
constexpr double float_roundoff = 0x1p-24;
/// Below 2^-14 halves are evenly spaced, so a rounding is off by up to this much.
constexpr double least_half_error = 0x1p-25;

/// Halves, and the same values as floats for a reference to read.
struct Cells {
  explicit Cells(const std::vector<float>& unrounded)
      : halves(converted<Half>(unrounded)), floats(converted<float>(halves)) {}

  auto as_input(const char* name, int cols = 0) const {
    return input(name, halves).as_matrix(cols);
  }

  std::vector<Half> halves;
  std::vector<float> floats;
};

/// The halves that a case must give, and how far each may be off.
struct Results {
  /// @param error how far a right answer may be off before its last rounding to half
  void add(double value, double error) {
    // The expected value is rounded too.
    const double rounding = half_roundoff * (std::fabs(value) + error) + least_half_error;
    values.emplace_back(value);
    tolerances.push_back(error + 2 * rounding);
  }

  auto as_output(const char* name, int cols = 0) const {
    return output(name, values).as_matrix(cols).within_each(tolerances);
  }

  std::vector<Half> values;
  std::vector<double> tolerances;
};

/// A flavour, and what is hard about its data.
inline Shape flavored(const Shape& shape, const std::string& flavor, const std::string& note) {
  return shape.with(flavor).labelled(shape.label + ", " + note);
}

/// For sizes that are not those of a matrix: "heads = 2, tokens = 17".
inline Shape named_sizes(const std::string& first, int rows, const std::string& second, int cols) {
  return matrix(rows, cols)
      .labelled(first + " = " + std::to_string(rows) + ", " + second + " = " +
                std::to_string(cols));
}

/// The columns of a case. An instructor's extra case could break the contract, which is a fault.
inline int cols_in_multiples_of(int step, const Case& test) {
  REQUIRE_MESSAGE(test.shape.cols % step == 0, "cols must be a multiple of ", step);
  return test.shape.cols;
}

/// Judges a budget that is "per element" for each of `count` other things.
inline Budget for_each_of(double count, const Budget& budget) {
  return [=](Measurement run) {
    run.elements = count;
    return budget(run);
  };
}

/// For a kernel that must not write out what lies between its steps.
inline Budget stored_bytes_at_most(double bytes, const std::string& per,
                                   const std::string& advice) {
  return at_most(bytes, {.title = "too many global stores",
                         .unit = "bytes stored for each " + per,
                         .advice = advice,
                         .count = &sim::Counters::global_store_bytes});
}

inline Budget loaded_bytes_at_most(double bytes, const std::string& per,
                                   const std::string& advice) {
  return at_most(bytes, {.title = "too many global loads",
                         .unit = "bytes loaded for each " + per,
                         .advice = advice,
                         .count = &sim::Counters::global_load_bytes});
}

}  // namespace halves
