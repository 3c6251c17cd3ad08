#include "report/totals.hpp"

#include <fmt/format.h>

#include <cmath>

namespace instructor {

double rounded_points(double points) { return std::round(points * 100) / 100; }

std::string points_text(std::optional<double> points) {
  return points ? fmt::format("{}", rounded_points(*points)) : "";
}

std::optional<double> total_points(const StudentMarks& student) {
  double total = 0;
  for (const Mark& mark : student.marks) {
    if (!mark.points) return std::nullopt;
    total += rounded_points(*mark.points);
  }
  return rounded_points(total);
}

double possible_points(const ClassMarks& marks) {
  double total = 0;
  for (const GradedExercise& exercise : marks.exercises) total += rounded_points(exercise.points);
  return rounded_points(total);
}

std::string status_words(const Mark& mark) {
  if (!mark.points) return "Not marked yet";
  if (mark.given != Mark::Given::none) return "Marked by the instructor";
  if (mark.status == support::Status::passed) return "Passed";
  if (mark.status == support::Status::missing) return "Not handed in";
  if (mark.status == support::Status::not_started) return "Not started";
  if (mark.status == support::Status::compile_error) return "Does not compile";
  return *mark.points > 0 ? "Partly right" : "Failed";
}

const std::string& shown_name(const Student& student) {
  return student.name.empty() ? student.key : student.name;
}

}  // namespace instructor
