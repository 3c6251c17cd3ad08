/// @file
/// Adds to a wrong result who wrote it, a map of it, and the name of its pattern.
#pragma once

#include <string>

#include "grader/explain/case_patterns.hpp"
#include "grader/judge/judge.hpp"

namespace harness {

struct Explanation {
  std::string of_case;  ///< The case whose first finding this explains.
  MaybePattern pattern;
  std::string map;
};

/// The smallest failure is often too small to show a pattern. Then the next few are asked.
class Explainer {
 public:
  /// Give it each case as it is decided. It changes no mark.
  void hear(const Hearing& hearing, CaseResult& result);

  /// Whether a further small case could improve the explanation.
  bool is_curious() const { return wants_cells_ || wants_squares_; }
  Explanation explanation() const;

 private:
  void hear_first_failure(const Hearing& hearing, CaseResult& result);
  void hear_later_failure(const Hearing& hearing, const CaseResult& result);

  Explanation explanation_;
  SquareCount squares_;
  std::string kind_;  ///< Of the finding explained. Another kind of failure has another cause.
  bool is_about_an_index_ = false;
  bool wants_cells_ = false;
  bool wants_squares_ = false;
};

}  // namespace harness
