// The data, the reference and the budget of both sparse products.
#pragma once

#include <cmath>
#include <utility>
#include <vector>

#include "harness/api/expected.hpp"
#include "irregular_cases.hpp"

namespace irregular {

/// A matrix in CSR form, and the vector by which it is multiplied.
struct Product {
  std::vector<int> starts;
  std::vector<int> columns;
  std::vector<float> values;
  std::vector<float> x;
  /// Small whole numbers can be checked by eye, and give exact sums in any order. A huge row needs
  /// that, because the bound on its rounding would hide a missing entry.
  bool is_exact;

  Product(Case& test, std::vector<int> row_starts)
      : starts(std::move(row_starts)), is_exact(rows() < 10 || test.shape.flavor == "huge") {
    // A wide matrix gives each load of x a sector of its own. A narrow one repeats columns.
    const bool is_wide = test.shape.is_measured || rows() % 2 == 0;
    const int cols = is_wide ? std::min(100 * rows(), 70'001) : (rows() + 2) / 3;
    columns = test.random.ints(entries(), 0, cols - 1);
    values = numbers(test, entries());
    x = numbers(test, cols);
  }

  int rows() const { return static_cast<int>(starts.size()) - 1; }
  int cols() const { return static_cast<int>(x.size()); }
  int entries() const { return starts.back(); }

  /// In any order, a term is rounded at most once for each entry of its row. One more rounding
  /// makes a float of the reference, and one covers the errors of the errors.
  Argument<float*> y() const {
    constexpr double roundoff = 0x1p-24;
    Expected sums;
    for (int row = 0; row < rows(); ++row) {
      double sum = 0;
      double size = 0;
      for (int entry = starts[row]; entry < starts[row + 1]; ++entry) {
        const double term = 1.0 * values[entry] * x[columns[entry]];
        sum += term;
        size += std::abs(term);
      }
      sums.add(sum, is_exact ? 0 : (starts[row + 1] - starts[row] + 2) * roundoff * size);
    }
    return sums.as_output("y");
  }

  /// Besides the sector of x, a warp that reads along the arrays takes a third of a sector for an
  /// entry, lanes that go in pairs take just over 1, and lanes that each go their own way take 2.
  std::vector<Budget> budgets(const char* advice) const {
    return {own_kernels(), spread_over_threads(256),
            for_each_of(entries(), at_most(2.4, {.title = "uncoalesced loads",
                                                 .unit = "sectors loaded for each entry",
                                                 .advice = advice,
                                                 .count = &Counters::global_load_sectors}))};
  }

 private:
  std::vector<float> numbers(Case& test, int count) const {
    if (!is_exact) return test.random.floats(count);
    const std::vector<int> whole = test.random.ints(count, 1, 9);
    return {whole.begin(), whole.end()};
  }
};

}  // namespace irregular
