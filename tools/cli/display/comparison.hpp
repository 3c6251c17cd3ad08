/// @file
/// The solution beside the student's answer.
#pragma once

#include <string>
#include <vector>

#include "support/manifest.hpp"
#include "system/layout.hpp"
#include "system/style.hpp"

namespace cli {

/// Indices of two lines that stand side by side; -1 where one side has none.
struct AlignedRow {
  int left = -1;
  int right = -1;
  bool same = false;

  bool operator==(const AlignedRow&) const = default;
};

/// Pairs as many equal lines as can be, ignoring white space at their ends.
std::vector<AlignedRow> align_lines(const TextLines& left, const TextLines& right);

/// Side by side if the width allows, and otherwise one after the other.
/// @throws Error if this copy of the workbook has no solution
TextLines compare_with_solution(const support::Exercise& exercise, int width, const Painter& paint);

}  // namespace cli
