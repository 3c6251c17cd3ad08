#include "check/verdicts_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include "support/files.hpp"
#include "support/manifest.hpp"
#include "support/text.hpp"

namespace cli {

std::string VerdictsText::heading() const {
  const std::string what = selection_.size() == 1
                               ? support::shown_path(graded_file(*selection_.front(), request_))
                               : support::counted(selection_.size(), "exercise");
  return fmt::format("Checking {} on the {}\n\n", what,
                     request_.backend == "gpu" ? "GPU" : "simulator");
}

std::string VerdictsText::entry(const Verdict& verdict) const {
  if (selection_.size() == 1) return verdict.reached() ? verdict.text : "";
  std::size_t name_width = 0;
  for (const support::Exercise* exercise : selection_) {
    name_width = std::max(name_width, exercise->name.size());
  }
  return fmt::format("  {:13}  {:{}}  {}\n", verdict.reached() ? verdict.status : "not checked",
                     verdict.exercise->name, name_width,
                     support::shown_path(graded_file(*verdict.exercise, request_)));
}

std::string VerdictsText::ending(const std::vector<Verdict>& verdicts) const {
  if (selection_.size() == 1) return "";
  std::string text;
  int passed = 0;
  int points = 0;
  int max_points = 0;
  for (const Verdict& verdict : verdicts) {
    if (verdict.passed()) {
      ++passed;
    } else if (verdict.reached() && verdict.status != "not-started") {
      text += '\n' + verdict.text;
    }
    points += verdict.points;
    max_points += verdict.exercise->points;
  }
  text += fmt::format("\n{} of {} pass", passed, verdicts.size());
  return text + (request_.backend == "gpu"
                     ? ". Points come from the simulator.\n"
                     : fmt::format(", {} of {} points.\n", points, max_points));
}

}  // namespace cli
