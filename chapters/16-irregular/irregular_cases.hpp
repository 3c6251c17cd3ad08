// Rows and segments of uneven lengths, and budgets that count by the entry.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <vector>

#include "harness/api/budget_parts.hpp"
#include "harness/cases.hpp"

namespace irregular {

using namespace harness;
using sim::Counters;

/// The most rows of a CSR matrix, and the most segments.
constexpr int most_rows = 1 << 21;

/// A case whose label names what is counted, and says what is special about the data.
inline Shape sized(const std::string& what, int count, const std::string& flavor = "",
                   const std::string& note = "") {
  const Shape shape = flavor.empty() ? length(count) : length(count).with(flavor);
  return shape.labelled(what + " = " + std::to_string(count) + (note.empty() ? "" : ", " + note));
}

/// The length of a row or a segment, by the case's flavour.
inline int length_of(Case& test, int row) {
  constexpr std::array round_lengths{0, 8, 16, 32, 64, 256, 1024};
  const std::string& flavor = test.shape.flavor;
  const int rows = test.shape.count();
  if (flavor == "empty") return 0;
  if (flavor == "ones") return 1;
  if (flavor == "long") return test.random.integer(100, 200);
  if (flavor == "round") return round_lengths[test.random.next() % round_lengths.size()];
  if (flavor == "huge" && row == rows / 2) return 20'011;
  if (flavor == "gaps") {
    const int fifth = 5LL * row / rows;
    return fifth % 2 == 0 ? 0 : test.random.integer(1, 40);
  }
  return test.random.integer(row == 0 ? 1 : 0, 6);
}

/// Where each row starts, and where the last one ends.
template <class LengthOf>
std::vector<int> starts_of(int rows, LengthOf length_of_row) {
  std::vector<int> starts(rows + 1);
  for (int row = 0; row < rows; ++row) starts[row + 1] = starts[row] + length_of_row(row);
  return starts;
}

/// The most rows and the most entries at once.
inline std::vector<int> largest_starts() {
  return starts_of(most_rows, [](int /*row*/) { return longest_vector / most_rows; });
}

/// Lets a budget divide by `items`, where the case's size counts something else.
inline Budget for_each_of(int items, const Budget& budget) {
  return [=](Measurement run) {
    run.elements = items;
    return budget(run);
  };
}

/// No thread loads more than `allowed` words from global memory.
inline Budget even_shares(double allowed, const char* advice) {
  return [=](const Measurement& run) -> std::optional<sim::Finding> {
    const sim::Peak loads = run.peak(&sim::Launch::global_load_bytes);
    return parts::too_many_words({.title = "one thread does too much of the work",
                                  .where = loads.where,
                                  .bytes = loads.value,
                                  .memory = "global",
                                  .advice = advice},
                                 allowed);
  };
}

}  // namespace irregular
