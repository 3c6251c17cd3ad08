/// @file
/// Which case makes the best picture.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "harness/api/case.hpp"

namespace harness {

/// As much of a case as it takes to choose one.
struct CaseOutline {
  Shape shape;
  std::size_t most_cells = 0;     ///< In any one buffer.
  std::size_t shortest_side = 0;  ///< Of any matrix; 0 if there is none.

  /// Its wrong cells can all be marked, and found again.
  bool is_drawable() const;
};

CaseOutline outline_of(const Case& test);

/// The few cases that best show how an answer works, smallest first: small, but with a whole tile
/// and an edge. Not empty unless `cases` is.
std::vector<std::string> telling_cases(const std::vector<CaseOutline>& cases);

}  // namespace harness
