/// @file
/// Shapes of error that can be named from the data alone, for any exercise.
#pragma once

#include <optional>
#include <string>

#include "grader/explain/mismatch.hpp"

namespace harness {

struct ErrorPattern {
  std::string name;  ///< For scripts: "tail-missing". docs/harness.md lists them.
  std::string text;  ///< What was seen, and then what usually causes it.
};

using MaybePattern = std::optional<ErrorPattern>;

/// For outputs in which whatever was written is right.
MaybePattern coverage_pattern(const Mismatch& mismatch);
/// For right values in wrong places.
MaybePattern placement_pattern(const Mismatch& mismatch);
/// For sums that lack terms, and for values that are nearly right.
MaybePattern arithmetic_pattern(const Mismatch& mismatch);

/// For outputs that are right only where an index is 0.
MaybePattern wrong_after_the_start(const Mismatch& mismatch);

/// Nothing, unless the data leaves no room for chance.
inline MaybePattern find_pattern(const Mismatch& mismatch) {
  if (mismatch.count(CellState::wrong) == 0) return coverage_pattern(mismatch);
  if (MaybePattern pattern = placement_pattern(mismatch)) return pattern;
  if (MaybePattern pattern = arithmetic_pattern(mismatch)) return pattern;
  return wrong_after_the_start(mismatch);
}

}  // namespace harness
