#include "gradescope/results.hpp"

#include <fmt/format.h>

#include "report/safe_text.hpp"
#include "report/totals.hpp"
#include "support/json_text.hpp"
#include "support/text.hpp"

namespace instructor {
namespace {

std::string result_text(const ExerciseResult& result) {
  const Mark& mark = result.mark;
  std::string text = mark.reason + '\n';
  if (!mark.points) text += "This is not a zero: your instructor has to look at it.\n";
  if (!mark.origin.empty()) text += "File: " + visible_line(mark.origin) + '\n';
  if (!support::contains(mark.reason, mark.note)) text += mark.note + '\n';
  if (!result.feedback.empty()) text += '\n' + result.feedback;
  return visible_text(text);
}

nlohmann::json scored_test(const ExerciseSettings& settings, const ExerciseResult& result,
                           const std::string& visibility) {
  const Mark& mark = result.mark;
  nlohmann::json test = {
      {"name", settings.exercise->name + (mark.points ? "" : ": NOT GRADED")},
      {"max_score", rounded_points(settings.points)},
      {"status", mark.status == support::Status::passed ? "passed" : "failed"},
      {"output", result_text(result)},
      {"output_format", "text"},
      {"visibility", visibility},
      {"extra_data", {{"status", name_of(mark.status)}, {"flagged", !mark.points}}}};
  if (mark.points) test["score"] = rounded_points(*mark.points);
  return test;
}

nlohmann::json held_back_test(const ExerciseSettings& settings, const ExerciseResult& result,
                              const std::string& visibility) {
  return {{"name", settings.exercise->name + ": with the extra cases"},
          {"score", 0},
          {"max_score", 0},
          {"status", "failed"},
          {"output", visible_text(result.extra_feedback)},
          {"output_format", "text"},
          {"visibility", visibility}};
}

}  // namespace

ExerciseResult::ExerciseResult() {
  mark.status = support::Status::cut_short;
  mark.reason = "Grading was cut short before this exercise had a mark. Try submitting again.";
}

Mark out_of_time_mark() {
  Mark mark;
  mark.status = support::Status::out_of_time;
  mark.reason =
      "The autograder's time ran out on this answer. `./workbook check` shows whether it ever "
      "ends.";
  return mark;
}

std::string results_json(const Assignment& assignment, const std::vector<ExerciseResult>& results,
                         const std::vector<std::string>& notes) {
  nlohmann::json tests = nlohmann::json::array();
  double score = 0;
  double possible = 0;
  std::string not_graded;
  for (std::size_t at = 0; at < results.size(); ++at) {
    const ExerciseSettings& settings = assignment.exercises[at];
    tests.push_back(scored_test(settings, results[at], assignment.visibility));
    if (!results[at].extra_feedback.empty()) {
      tests.push_back(held_back_test(settings, results[at], assignment.extra_visibility));
    }
    score += rounded_points(results[at].mark.points.value_or(0));
    possible += rounded_points(settings.points);
    if (!results[at].mark.points) {
      not_graded += (not_graded.empty() ? "" : ", ") + settings.exercise->name;
    }
  }
  std::string output;
  if (!not_graded.empty()) {
    output = fmt::format(
        "NOT GRADED: {}. The score is not final, for it has no mark for that. If submitting again "
        "does not help, tell your instructor.\n",
        not_graded);
  }
  if (tests.size() > results.size()) {
    // Gradescope shows no total while any test is hidden, though every score in it is shown.
    output += fmt::format("Total: {} of {} points. The details of an extra case are held back.\n",
                          points_text(score), points_text(possible));
  }
  for (const std::string& note : notes) output += visible_text(note) + '\n';
  return support::json_text({{"score", rounded_points(score)},
                             {"output", output},
                             {"output_format", "text"},
                             {"visibility", assignment.visibility},
                             {"stdout_visibility", "hidden"},
                             {"extra_data", {{"flagged", !not_graded.empty()}}},
                             {"tests", tests}});
}

}  // namespace instructor
