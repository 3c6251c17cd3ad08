#include <fmt/format.h>

#include "report/sheets.hpp"
#include "report/totals.hpp"
#include "support/json_text.hpp"

namespace instructor {
namespace {

nlohmann::json points_json(std::optional<double> points) {
  return points ? nlohmann::json::parse(points_text(points)) : nlohmann::json();
}

nlohmann::json mark_json(const GradedExercise& exercise, const Mark& mark) {
  nlohmann::json entry = {{"name", exercise.name},
                          {"status", name_of(mark.status)},
                          {"points", points_json(mark.points)},
                          {"max_points", points_json(exercise.points)},
                          {"flagged", !mark.points},
                          {"reason", mark.reason},
                          {"file", mark.origin},
                          {"file_id", mark.file_id},
                          {"note", mark.note},
                          {"cases_passed", mark.cases_passed},
                          {"cases", mark.cases}};
  if (mark.mistake) {
    entry["mistake"] = {{"kind", mark.mistake->kind},
                        {"title", mark.mistake->title},
                        {"pattern", mark.mistake->pattern},
                        {"line", mark.mistake->line}};
  }
  return entry;
}

nlohmann::json student_json(const ClassMarks& marks, const StudentMarks& student,
                            const std::string& page) {
  nlohmann::json exercises = nlohmann::json::array();
  for (std::size_t at = 0; at < student.marks.size(); ++at) {
    exercises.push_back(mark_json(marks.exercises[at], student.marks[at]));
  }
  return {{"student", student.student.key},
          {"name", student.student.name},
          {"id", student.student.id},
          {"email", student.student.email},
          {"late", student.student.is_late},
          {"total", points_json(total_points(student))},
          {"page", page},
          {"notes", student.notes},
          {"exercises", exercises}};
}

}  // namespace

// A student to a line: the class is never in memory as a tree, and diff shows whose marks changed.
std::string grades_json(const ClassMarks& marks, const std::vector<std::string>& pages) {
  nlohmann::json exercises = nlohmann::json::array();
  for (const GradedExercise& exercise : marks.exercises) {
    exercises.push_back({{"name", exercise.name},
                         {"title", exercise.title},
                         {"points", points_json(exercise.points)}});
  }
  std::string text = fmt::format(
      "{{\"format\": {}, \"title\": {}, \"layout\": {}, \"max_points\": {},\n"
      " \"exercises\": {},\n \"notes\": {},\n \"students\": [",
      support::output_format, support::json_line(marks.title), support::json_line(marks.layout),
      points_text(possible_points(marks)), support::json_line(exercises),
      support::json_line(marks.notes));
  for (std::size_t at = 0; at < marks.students.size(); ++at) {
    text += at == 0 ? "\n  " : ",\n  ";
    text += support::json_line(student_json(marks, marks.students[at], pages[at]));
  }
  text += "\n]}\n";
  return text;
}

}  // namespace instructor
