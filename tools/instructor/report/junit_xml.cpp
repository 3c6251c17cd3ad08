#include <fmt/format.h>

#include "report/safe_text.hpp"
#include "report/sheets.hpp"
#include "report/totals.hpp"

namespace instructor {
namespace {

struct JunitCounts {
  int tests = 0;
  int failures = 0;
  int errors = 0;

  void add(const Mark& mark) {
    ++tests;
    if (!mark.points) {
      ++errors;
    } else if (!mark.is_pass()) {
      ++failures;
    }
  }

  std::string attributes() const {
    return fmt::format(R"(tests="{}" failures="{}" errors="{}")", tests, failures, errors);
  }
};

std::string junit_case(const std::string& suite, const GradedExercise& exercise, const Mark& mark) {
  std::string problem;
  if (!mark.points || !mark.is_pass()) {
    const std::string points = mark.points
                                   ? fmt::format("{} of {} points.", points_text(mark.points),
                                                 points_text(exercise.points))
                                   : "Flagged for the instructor.";
    problem = fmt::format(R"(<{0} type="{1}" message="{2}">{3} {2}</{0}>)",
                          mark.points ? "failure" : "error", name_of(mark.status),
                          markup(mark.reason), points);
  }
  return fmt::format("    <testcase classname=\"{}\" name=\"{}\">{}</testcase>\n", suite,
                     markup(exercise.name), problem);
}

}  // namespace

std::string junit_xml(const ClassMarks& marks) {
  JunitCounts in_all;
  std::string suites;
  for (const StudentMarks& student : marks.students) {
    const std::string name = markup(visible_line(student.student.key));
    JunitCounts counts;
    std::string cases;
    for (std::size_t at = 0; at < student.marks.size(); ++at) {
      counts.add(student.marks[at]);
      in_all.add(student.marks[at]);
      cases += junit_case(name, marks.exercises[at], student.marks[at]);
    }
    suites += fmt::format("  <testsuite name=\"{}\" {}>\n{}  </testsuite>\n", name,
                          counts.attributes(), cases);
  }
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"{}\" {}>\n{}</testsuites>\n",
      markup(marks.title), in_all.attributes(), suites);
}

}  // namespace instructor
