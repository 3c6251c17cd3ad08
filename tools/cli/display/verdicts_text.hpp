/// @file
/// The output of `check`, in the parts that can be printed as the work goes on.
#pragma once

#include <string>
#include <vector>

#include "course/grader.hpp"
#include "course/selection.hpp"

namespace cli {

/// One exercise gets the grader's text. Several get a row each, then the text of each failure.
class VerdictsText {
 public:
  VerdictsText(const Selection& selection, const GradeRequest& request)
      : selection_(selection), request_(request) {}

  std::string heading() const;
  std::string entry(const Verdict& verdict) const;
  std::string ending(const std::vector<Verdict>& verdicts) const;

 private:
  const Selection& selection_;
  const GradeRequest& request_;
};

}  // namespace cli
