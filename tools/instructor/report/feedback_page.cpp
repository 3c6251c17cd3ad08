#include "report/feedback_page.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report/safe_text.hpp"
#include "report/totals.hpp"
#include "support/text.hpp"

namespace instructor {
namespace {

std::string points_out_of(std::optional<double> points, double possible) {
  return fmt::format("<b>{}</b> / {}", points ? points_text(points) : "?", points_text(possible));
}

std::string status_badge(const Mark& mark) {
  return fmt::format(R"(<span class="badge {}">{}</span>)", mark_class(mark), status_words(mark));
}

std::string feedback_heading(const ClassMarks& marks, const StudentMarks& each) {
  const Student& student = each.student;
  const std::optional<double> total = total_points(each);
  std::string about = markup(marks.title);
  if (student.key != shown_name(student)) about += " · " + isolated(student.key);
  if (student.is_late) about += " · handed in late";
  std::string html = fmt::format(
      "<header><div><h1>{}</h1><p class=\"aside\">{}</p></div><p class=\"total\">{}</p></header>\n",
      isolated(shown_name(student)), about, points_out_of(total, possible_points(marks)));
  if (!total) {
    html +=
        "<p class=\"notice\">There is no total yet. What is not marked is not a zero: your "
        "instructor has to look at it.</p>\n";
  }
  for (const std::string& note : each.notes) {
    html += fmt::format("<p class=\"notice\">{}</p>\n", prose(note));
  }
  return html;
}

std::string marks_overview(const ClassMarks& marks, const StudentMarks& student) {
  std::string rows;
  for (std::size_t at = 0; at < student.marks.size(); ++at) {
    const GradedExercise& exercise = marks.exercises[at];
    rows += fmt::format(
        "<tr><th scope=\"row\"><a href=\"#{0}\">{0}</a></th><td>{1}</td><td>{2}</td></tr>\n",
        markup(exercise.name), status_badge(student.marks[at]),
        points_out_of(student.marks[at].points, exercise.points));
  }
  return fmt::format("<section><table class=\"overview\">\n{}</table></section>\n", rows);
}

std::string source_listing(const std::string& source, int blamed_line, bool is_open) {
  constexpr std::size_t most_lines = 5000;
  const std::vector<std::string> lines = support::split_lines(source);
  const auto blamed = static_cast<std::size_t>(std::max(blamed_line, 0));
  std::string listing;
  for (std::size_t number = 1; number <= std::min(lines.size(), most_lines); ++number) {
    listing += fmt::format("<{0}>{1}\n</{0}>", number == blamed ? "mark" : "span",
                           markup(lines[number - 1]));
  }
  std::string summary = "Your code";
  if (blamed > 0 && blamed <= std::min(lines.size(), most_lines)) {
    summary += fmt::format(", with line {} marked", blamed);
  }
  if (lines.size() > most_lines) {
    summary += fmt::format(" (the first {} of {} lines)", most_lines, lines.size());
  }
  return fmt::format(
      "<details{}><summary>{}</summary><pre class=\"source\" tabindex=\"0\"><code>{}</code></pre>"
      "</details>\n",
      is_open ? " open" : "", summary, listing);
}

std::string exercise_feedback(const GradedExercise& exercise, const Mark& mark,
                              const Details& details) {
  // What a fault says is about the instructor's machine, and may name its folders.
  const bool is_fault = mark.status == support::Status::fault && !mark.points;
  std::string html = fmt::format(
      "<section id=\"{0}\">\n<div class=\"heading\"><h2>{1} <code>{0}</code></h2>"
      "<p>{2} {3}</p></div>\n<p>{4}</p>\n",
      markup(exercise.name), markup(exercise.title), status_badge(mark),
      points_out_of(mark.points, exercise.points),
      is_fault ? "The grading machine had a problem." : prose(mark.reason));
  std::string file =
      mark.origin.empty() ? "" : "File: <code>" + isolated(mark.origin) + "</code>. ";
  if (!support::contains(mark.reason, mark.note)) file += prose(mark.note);
  if (!file.empty()) html += fmt::format("<p class=\"aside\">{}</p>\n", file);
  if (!is_fault && !details.feedback.empty()) {
    if (mark.given != Mark::Given::none) html += "<p class=\"aside\">The grader had said:</p>\n";
    html += fmt::format("<pre class=\"words\" tabindex=\"0\">{}</pre>\n",
                        markup(support::trimmed(details.feedback)));
  }
  if (!details.source.empty()) {
    const int line = mark.mistake ? mark.mistake->line : 0;
    html += source_listing(details.source, line, /*is_open=*/line > 0);
  }
  return html + "</section>\n";
}

}  // namespace

Page feedback_page(const ClassMarks& marks, std::size_t position,
                   const FetchDetails& fetch_details) {
  const StudentMarks& student = marks.students[position];
  std::string body = feedback_heading(marks, student);
  if (student.marks.size() > 1) body += marks_overview(marks, student);
  for (std::size_t at = 0; at < student.marks.size(); ++at) {
    body += exercise_feedback(marks.exercises[at], student.marks[at], fetch_details(position, at));
  }
  return {fmt::format("{}: {}", marks.title, shown_name(student.student)), body};
}

}  // namespace instructor
