#include "grading/conclusion.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "grading/overrides.hpp"
#include "grading/publish.hpp"
#include "report/earlier_reports.hpp"
#include "report/totals.hpp"
#include "support/text.hpp"
#include "system/layout.hpp"
#include "system/style.hpp"

namespace instructor {
namespace {

// The lines hold students' text, which must not steer the terminal.
void print_some_lines(const std::vector<std::string>& lines) {
  constexpr std::size_t most = 10;
  for (std::size_t n = 0; n < lines.size() && n < most; ++n) {
    for (const std::string& part : cli::safe_lines(lines[n])) fmt::print("  {}\n", part);
  }
  if (lines.size() > most) fmt::print("  ... and {} more\n", lines.size() - most);
}

void print_exercise_table(const ClassMarks& marks) {
  std::size_t width = 0;
  for (const GradedExercise& each : marks.exercises) width = std::max(width, each.name.size());
  fmt::print("\n{:{}}  passed  failed  no answer  flagged  mean\n", "", width);
  for (std::size_t at = 0; at < marks.exercises.size(); ++at) {
    int passed = 0;
    int absent = 0;
    int marked = 0;
    double sum = 0;
    for (const StudentMarks& student : marks.students) {
      const Mark& mark = student.marks[at];
      if (!mark.points) continue;
      ++marked;
      sum += *mark.points;
      if (mark.is_pass()) ++passed;
      if (mark.is_absent()) ++absent;
    }
    const GradedExercise& exercise = marks.exercises[at];
    fmt::print("{:{}}  {:6}  {:6}  {:9}  {:7}  {}\n", exercise.name, width, passed,
               marked - passed - absent, absent, std::ssize(marks.students) - marked,
               marked == 0 ? "-" : fmt::format("{:.1f} of {:g}", sum / marked, exercise.points));
  }
}

cli::Exit print_flagged_answers(const ClassMarks& marks) {
  std::vector<std::string> lines;
  std::set<std::string> statuses;
  bool can_choose = false;
  bool has_doubtful_override = false;
  for (const StudentMarks& student : marks.students) {
    for (std::size_t at = 0; at < student.marks.size(); ++at) {
      const Mark& mark = student.marks[at];
      if (mark.points) continue;
      statuses.insert(name_of(mark.status));
      has_doubtful_override |= mark.reason == override_in_doubt;
      can_choose |= support::contains(mark.reason, how_to_choose);
      lines.push_back(fmt::format("{}, {}: {}. {}", student.student.key, marks.exercises[at].name,
                                  name_of(mark.status), mark.reason));
    }
  }
  if (lines.empty()) return cli::Exit::ok;
  fmt::print("\n{}\n", cli::Painter::for_output()(
                           cli::Style::notice, fmt::format("{} {} no mark yet:",
                                                           support::counted(lines.size(), "answer"),
                                                           lines.size() == 1 ? "has" : "have")));
  print_some_lines(lines);
  if (statuses.contains("fault")) fmt::print("The same command tries each fault again.\n");
  fmt::print("In the course file, {}give points under `overrides`. Then grade {}again.\n",
             can_choose ? "pick a file under `choices`, or " : "",
             can_choose ? "the download " : "");
  if (has_doubtful_override)
    fmt::print("For an answer that has an override already, see the notes.\n");
  statuses.erase("undecided");
  return statuses.empty() ? cli::Exit::code_problem : cli::Exit::tool_problem;
}

/// "" if no mark is lower than in the folder's last reports.
std::string note_on_lower_marks(const OutFolder& out, const ClassMarks& marks) {
  const std::optional<EarlierMarks> earlier = read_earlier_marks(out.path());
  if (!earlier) return "";
  std::map<std::pair<std::string, std::string>, std::optional<double>> before;
  for (const StudentMarks& each : earlier->marks.students) {
    for (std::size_t at = 0; at < each.marks.size(); ++at) {
      before[{each.student.key, earlier->marks.exercises[at].name}] = each.marks[at].points;
    }
  }
  std::vector<std::string> lower;
  for (const StudentMarks& each : marks.students) {
    for (std::size_t at = 0; at < each.marks.size(); ++at) {
      const std::optional<double> was = before[{each.student.key, marks.exercises[at].name}];
      const std::optional<double> now = each.marks[at].points;
      if (!was || !now || rounded_points(*now) >= *was) continue;
      lower.push_back(fmt::format("{}, {} from {} to {}", each.student.key,
                                  marks.exercises[at].name, points_text(was), points_text(now)));
    }
  }
  if (lower.empty()) return "";
  return fmt::format("Lower than in the last run: {}.", fmt::join(lower, "; "));
}

void print_report_names(const fs::path& folder) {
  fmt::print("\n");
  for (const auto& [name, use] : {std::pair{"index.html", "The class at a glance"},
                                  {"grades.csv", "Marks"},
                                  {"canvas.csv", "Marks for Canvas to import"},
                                  {"feedback", "A page for each student"}}) {
    fmt::print("{:28}{}\n", use, support::shown_path(folder / name));
  }
}

}  // namespace

void print_notes(const std::vector<std::vector<std::string>>& lists) {
  if (std::ranges::all_of(lists, [](const auto& lines) { return lines.empty(); })) return;
  fmt::print("\nNotes:\n");
  for (const std::vector<std::string>& lines : lists) print_some_lines(lines);
}

cli::Exit conclude_class(const cli::Workspace& workspace, const OutFolder& out,
                         const ClassResults& results, const CanvasSettings& canvas,
                         std::vector<std::string> news) {
  const ClassMarks& marks = results.marks();
  if (const std::string note = note_on_lower_marks(out, marks); !note.empty()) news.push_back(note);
  const fs::path drafts = out.scratch() / "reports";
  const std::vector<std::string> warnings = write_reports(
      workspace.manifest.root, drafts, marks,
      [&](std::size_t student, std::size_t exercise) { return results.details(student, exercise); },
      canvas);
  const std::vector<std::string> backups = publish_reports(out, drafts);

  print_exercise_table(marks);
  const cli::Exit exit = print_flagged_answers(marks);
  print_notes({news, marks.notes, warnings, backups});
  print_report_names(out.path());
  return exit;
}

}  // namespace instructor
