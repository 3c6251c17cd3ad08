#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "grader/explain/patterns.hpp"

namespace harness {
namespace {

using Terms = std::vector<long double>;

/// How many of the first terms add up to the output, if exactly one count does and chance is
/// unlikely to be the reason.
std::optional<std::size_t> terms_summed(const Mismatch& mismatch, const Terms& terms) {
  const long double slack = mismatch.buffer.allowed_error(0);
  const bool is_real = mismatch.buffer.element.kind == Element::Kind::real;
  const long double actual = mismatch.value(0);
  std::vector<std::size_t> counts;
  long double sum = 0;
  long double spread = 0;
  for (std::size_t index = 0; index < terms.size(); ++index) {
    if (index > 0 && std::abs(sum - actual) <= slack) counts.push_back(index);
    sum += terms[index];
    spread += std::abs(terms[index] - terms[0]) / terms.size();
  }
  if (counts.size() != 1 || !mismatch.buffer.accepts(0, sum)) return std::nullopt;
  // A running sum meets any given value about once in `spread` over the resolution.
  const long double resolution = is_real ? std::max(2 * slack, std::abs(actual) * 0x1p-23L) : 1;
  const long double odds = counts[0] % 32 == 0 ? 30 : 1000;
  return spread > odds * resolution ? std::optional(counts[0]) : std::nullopt;
}

MaybePattern partial_sum(const Mismatch& mismatch, const Buffer& input) {
  const std::size_t cols = input.cols > 0 ? input.cols : input.cells();
  Terms cells(input.cells());
  Terms rows(cols > 0 ? cells.size() / cols : 0);
  Terms columns(cols);
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    cells[cell] = input.value(input.initial, cell);
    rows[cell / cols] += cells[cell];
    columns[cell % cols] += cells[cell];
  }
  const std::array<std::pair<const Terms*, const char*>, 3> ways = {
      {{&rows, "row"}, {rows.size() > 1 ? &columns : &rows, "column"}, {&cells, "cell"}}};
  for (const auto& [terms, unit] : ways) {
    const auto count = terms_summed(mismatch, *terms);
    if (!count) continue;
    const std::size_t missing = terms->size() - *count;
    return ErrorPattern{
        "sum-missing-end",
        fmt::format("This is the sum of `{}` without its last {}. Usually the last block is never "
                    "launched or never added in, or a loop over the data stops short.",
                    input.name, missing == 1 ? unit : fmt::format("{} {}s", missing, unit))};
  }
  return std::nullopt;
}

template <class Test>
bool all_wrong_cells(const Mismatch& mismatch, const Test& holds) {
  for (std::size_t cell = 0; cell < mismatch.states.size(); ++cell) {
    if (mismatch.states[cell] != CellState::wrong) continue;
    if (!holds(mismatch.value(cell), mismatch.expected(cell))) return false;
  }
  return true;
}

MaybePattern rounded_reals(const Mismatch& mismatch) {
  const std::size_t cells = mismatch.states.size();
  long double typical = 0;
  for (std::size_t cell = 0; cell < cells; ++cell) typical += std::abs(mismatch.expected(cell));
  typical /= cells;
  // One cell can be close by luck, or lack one small term. Many can be neither.
  const int least_digits = mismatch.count(CellState::wrong) >= 16 ? 3 : 6;
  const auto agree_to = [&](int digits) {
    return all_wrong_cells(mismatch, [&](long double actual, long double wanted) {
      return std::abs(actual - wanted) <=
             std::max(std::abs(wanted), typical) * std::pow(10, -digits);
    });
  };
  if (!agree_to(least_digits)) return std::nullopt;
  int digits = least_digits;
  while (digits < 15 && agree_to(digits + 1)) ++digits;
  return ErrorPattern{"rounding",
                      fmt::format("The results are right to about {} digits, so this is rounding "
                                  "rather than indexing. Look at the types of variables, at the "
                                  "order of operations and at small constants.",
                                  digits)};
}

/// Whether the value fits in so many significant bits.
bool fits_in_bits(long double value, int bits) {
  int exponent = 0;
  const long double scaled = std::ldexp(std::frexp(value, &exponent), bits);
  return scaled == std::trunc(scaled);
}

MaybePattern rounded_integers(const Mismatch& mismatch) {
  for (const auto& [bits, type] : {std::pair(24, "float"), std::pair(53, "double")}) {
    const bool holds = all_wrong_cells(mismatch, [bits](long double actual, long double wanted) {
      return std::abs(wanted) > std::ldexp(1.0L, bits) && fits_in_bits(actual, bits) &&
             std::abs(actual - wanted) <= std::ldexp(std::abs(wanted), 4 - bits);
    });
    if (!holds) continue;
    return ErrorPattern{"rounding",
                        fmt::format("Only the last digits are off, so this is rounding rather than "
                                    "logic. A {} holds {} bits of a number: keep it in integers.",
                                    type, bits)};
  }
  // Dropping a fraction changes about half of all results, each by one, and all the same way.
  const std::size_t cells = mismatch.states.size();
  const std::size_t wrong = mismatch.count(CellState::wrong);
  if (wrong < 16 || 3 * wrong < cells || 3 * wrong > 2 * cells) return std::nullopt;
  for (const int error : {-1, 1}) {
    if (!all_wrong_cells(mismatch,
                         [&](auto actual, auto wanted) { return actual == wanted + error; }))
      continue;
    return ErrorPattern{
        "rounding", fmt::format("About half of the cells are exactly 1 too {}, and the rest are "
                                "right. That is what rounding the wrong way does: an integer "
                                "division or a cast drops the fraction.",
                                error < 0 ? "low" : "high")};
  }
  return std::nullopt;
}

}  // namespace

MaybePattern arithmetic_pattern(const Mismatch& mismatch) {
  if (mismatch.count(CellState::unwritten) > 0) return std::nullopt;
  if (mismatch.states.size() == 1) {
    for (const Buffer* input : mismatch.inputs) {
      if (MaybePattern pattern = partial_sum(mismatch, *input)) return pattern;
    }
  }
  return mismatch.buffer.element.kind == Element::Kind::real ? rounded_reals(mismatch)
                                                             : rounded_integers(mismatch);
}

}  // namespace harness
