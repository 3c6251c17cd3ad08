/// @file
/// Adds to a wrong result who wrote it, a map of it, and the name of its pattern.
#pragma once

#include <string>

#include "harness/explain/patterns.hpp"
#include "harness/judge/judge.hpp"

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
  bool is_curious() const { return is_curious_; }
  const Explanation& explanation() const { return explanation_; }

 private:
  Explanation explanation_;
  std::string kind_;  ///< Of the finding explained. Another kind of failure has another cause.
  bool is_curious_ = false;
};

}  // namespace harness
