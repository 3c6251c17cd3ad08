/// @file
/// What the cases say of a failure, as against the cells of an output.
#pragma once

#include "grader/explain/patterns.hpp"
#include "grader/judge/judge.hpp"

namespace harness {

/// For a bad access to a buffer that is not one plain array, which the simulator cannot know.
MaybePattern layout_pattern(const Call& call, const sim::Finding& finding);

/// For a kernel that waits at barriers as if it shared memory, and shares none.
MaybePattern unshared_pattern(const std::vector<sim::Launch>& launches,
                              const sim::Finding& finding);

/// Notices an answer that is right for square matrices only.
class SquareCount {
 public:
  void add(const CaseResult& result);
  bool is_refuted() const { return has_failed_square_; }
  MaybePattern pattern() const;

 private:
  bool has_failed_square_ = false;
  int squares_ = 0;  ///< Of more than one cell.
  int oblongs_ = 0;
  int failed_oblongs_ = 0;
};

}  // namespace harness
