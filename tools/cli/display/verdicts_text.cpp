#include "display/verdicts_text.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "display/verdict_lines.hpp"
#include "support/files.hpp"
#include "support/manifest.hpp"
#include "support/text.hpp"

namespace cli {
namespace {

// A pipe or a file gets the grader's text as it is.
std::string text_for_output(const Verdict& verdict) {
  if (isatty(STDOUT_FILENO) == 0) return verdict.text;
  constexpr int widest = 100;
  const int cols = window_size().cols;
  return text_of_lines(verdict_lines(verdict, std::min(cols, widest), Painter::for_output()));
}

}  // namespace

std::string VerdictsText::heading() const {
  const char* answer = request_.solution       ? "solution"
                       : request_.file.empty() ? "starter"
                                               : "exercise";
  const std::string what = selection_.size() == 1
                               ? support::shown_path(graded_file(*selection_.front(), request_))
                               : support::counted(selection_.size(), answer);
  return fmt::format("Checking {} on the {}\n\n", what,
                     request_.backend == "gpu" ? "GPU" : "simulator");
}

std::string VerdictsText::entry(const Verdict& verdict) const {
  if (selection_.size() == 1) return verdict.reached() ? text_for_output(verdict) : "";
  std::size_t name_width = 0;
  for (const support::Exercise* exercise : selection_) {
    name_width = std::max(name_width, exercise->name.size());
  }
  const std::string status =
      fmt::format("{:13}", verdict.reached() ? name_of(verdict.status) : "not checked");
  return fmt::format("  {}  {:{}}  {}\n",
                     Painter::for_output()(style_of_status(verdict.status), status),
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
    } else if (verdict.reached() && verdict.status != support::Status::not_started) {
      text += '\n' + text_for_output(verdict);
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
