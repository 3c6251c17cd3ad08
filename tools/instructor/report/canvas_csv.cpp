#include "report/canvas_csv.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "report/safe_text.hpp"
#include "report/totals.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "typed/typed_text.hpp"

namespace instructor {
namespace {

/// Canvas skips, without a word, a column whose heading has one of the phrases anywhere in it.
std::string reserved_in_canvas(const std::string& name) {
  for (const char* phrase :
       {"Current Score", "Current Points", "Current Grade", "Final Score", "Final Points",
        "Final Grade", "Override Score", "Override Grade", "Override Status"}) {
    if (support::contains(name, phrase)) return phrase;
  }
  for (const char* heading : {"Student", "LastName", "FirstName", "ID", "SIS User ID",
                              "SIS Login ID", "Section", "Integration ID", "Root Account"}) {
    if (name == heading) return heading;
  }
  return "";
}

std::string canvas_assignment(const ClassMarks& marks, const CanvasSettings& settings) {
  if (!settings.assignment.empty()) return settings.assignment;
  const bool is_usable = !marks.title.empty() && reserved_in_canvas(marks.title).empty();
  return is_usable ? marks.title : "CUDA Workbook";
}

class CanvasRows {
 public:
  explicit CanvasRows(const std::string& column, double possible)
      : csv_(fmt::format("Student,ID,SIS User ID,SIS Login ID,Section,{}\nPoints Possible,,,,,{}\n",
                         csv_cell(column), points_text(possible))) {}

  void add(GradebookRow row, const StudentMarks& student) {
    const std::optional<double> total = total_points(student);
    if (!total) return leave_out(student.student.key, "a mark is flagged");
    // Canvas would take this student's total for the points that the assignment is out of.
    for (std::size_t at = 0; (at = row.name.find("Points Possible")) != std::string::npos;) {
      row.name[at] = 'p';
    }
    csv_ += fmt::format("{},{},{},{},{},{}\n", csv_cell(row.name), csv_cell(row.id),
                        csv_cell(row.sis_id), csv_cell(row.login), csv_cell(row.section),
                        points_text(total));
  }

  /// What the gradebook holds may have been given by hand, for an appeal or for work seen
  /// elsewhere.
  void add_over_present_mark(const GradebookRow& row, const StudentMarks& student, bool may_lower) {
    const std::optional<double> total = total_points(student);
    const std::optional<double> present = typed_number(row.grade);
    const bool has_mark = !row.grade.empty() && row.grade != "-" && folded_text(row.grade) != "n/a";
    if (!total || !has_mark || points_text(present) == points_text(total)) return add(row, student);
    const std::string change =
        fmt::format("{} from {} to {}", student.student.key,
                    present ? points_text(present) : '"' + row.grade + '"', points_text(total));
    if (!may_lower && (!present || *present > *total)) {
      return leave_out(change,
                       "it could lower a mark that the gradebook holds, and `may_lower` under "
                       "`canvas` in the course file does not allow that");
    }
    changes_.push_back(change);
    add(row, student);
  }

  void leave_out(const std::string& who, const std::string& why) { left_out_[why].push_back(who); }

  CanvasSheet sheet() const {
    CanvasSheet sheet = {csv_, {}};
    if (!changes_.empty()) {
      sheet.warnings.push_back(fmt::format("canvas.csv changes {} that the gradebook holds: {}.",
                                           support::counted(changes_.size(), "mark"),
                                           fmt::join(changes_, "; ")));
    }
    for (const auto& [why, names] : left_out_) {
      sheet.warnings.push_back(fmt::format("canvas.csv leaves out {}, because {}: {}.",
                                           support::counted(names.size(), "student"), why,
                                           fmt::join(names, "; ")));
    }
    return sheet;
  }

 private:
  std::string csv_;
  std::vector<std::string> changes_;
  std::map<std::string, std::vector<std::string>> left_out_;
};

/// Canvas tries the ID, then the login, then the first student with that name.
CanvasSheet sheet_for_canvas_to_match(const ClassMarks& marks, const std::string& assignment) {
  std::map<std::string, int> namesakes;
  for (const StudentMarks& each : marks.students) ++namesakes[comparable_name(each.student.name)];
  CanvasRows rows(assignment, possible_points(marks));
  for (const StudentMarks& each : marks.students) {
    const Student& student = each.student;
    GradebookRow row;
    row.name = shown_name(student);
    row.login = student.email;
    if (student.layout == "canvas") row.id = student.id;
    if (student.layout == "gradescope") row.sis_id = student.id;
    if ((student.layout == "folders" || student.layout == "blackboard") && row.login.empty())
      row.login = student.key;
    // With a name that nobody has, Canvas asks who is meant.
    if (row.id.empty() && namesakes[comparable_name(student.name)] > 1) {
      row.name += " [" + student.key + "]";
    }
    rows.add(row, each);
  }
  return rows.sheet();
}

std::string assignment_warning(const Gradebook& gradebook, const std::string& assignment,
                               double possible) {
  if (gradebook.column.empty()) {
    return fmt::format(R"(The gradebook has no assignment "{}", so Canvas will offer to make one.)",
                       assignment);
  }
  const std::string& theirs = gradebook.points_possible;
  if (theirs.empty() || points_text(typed_number(theirs)) == points_text(possible)) return "";
  return fmt::format(
      R"(In Canvas "{}" is out of {}, but these marks are out of {}. Change one before you import.)",
      assignment, gradebook.points_possible, points_text(possible));
}

bool is_garbled(const GradebookRow& row) { return support::contains(row.name, "\uFFFD"); }

bool may_lower(const CanvasSettings& settings, const Student& student) {
  return settings.may_lower_all || std::ranges::count(settings.may_lower, student.key) > 0;
}

CanvasSheet sheet_from_gradebook(const ClassMarks& marks, const std::string& assignment,
                                 const Gradebook& gradebook, const CanvasSettings& settings) {
  CanvasRows rows(gradebook.column.empty() ? assignment : gradebook.column, possible_points(marks));
  const GradebookIndex index(gradebook);
  std::vector<std::vector<const StudentMarks*>> claims(gradebook.rows.size());
  for (const StudentMarks& each : marks.students) {
    const std::set<std::size_t> found = index.rows_of(each.student);
    if (found.size() == 1) {
      claims[*found.begin()].push_back(&each);
    } else {
      rows.leave_out(each.student.key, found.empty() ? "nobody in the gradebook fits them"
                                                     : "several in the gradebook fit them");
    }
  }
  for (std::size_t at = 0; at < claims.size(); ++at) {
    const GradebookRow& row = gradebook.rows[at];
    if (claims[at].empty() && row.name != "Student, Test") {  // Canvas adds that one to any course.
      rows.leave_out(row.name, "they are in the gradebook, but no submission fits them");
    }
    for (const StudentMarks* each : claims[at]) {
      if (claims[at].size() > 1) {
        rows.leave_out(each->student.key, "they all fit " + row.name + " in the gradebook");
      } else if (folded_text(row.grade) == "ex") {
        rows.leave_out(each->student.key, "the gradebook has them excused");
      } else {
        rows.add_over_present_mark(row, *each, may_lower(settings, each->student));
      }
    }
  }
  CanvasSheet sheet = rows.sheet();
  const std::string warning = assignment_warning(gradebook, assignment, possible_points(marks));
  if (!warning.empty()) sheet.warnings.insert(sheet.warnings.begin(), warning);
  if (std::ranges::any_of(gradebook.rows, is_garbled)) {
    sheet.warnings.emplace_back(
        "The gradebook is not in UTF-8, so names with accents cannot be matched. Export it again, "
        "or save it as \"CSV UTF-8\".");
  }
  return sheet;
}

}  // namespace

void check_canvas_settings(const CanvasSettings& settings) {
  if (const std::string phrase = reserved_in_canvas(settings.assignment); !phrase.empty()) {
    throw support::Error(fmt::format(
        R"(Canvas imports no assignment called "{}", because "{}" is reserved. Choose another name.)",
        settings.assignment, phrase));
  }
  gradebook_for({}, settings);
}

std::optional<Gradebook> gradebook_for(const ClassMarks& marks, const CanvasSettings& settings) {
  if (settings.gradebook.empty()) return std::nullopt;
  return read_gradebook(settings.gradebook, canvas_assignment(marks, settings));
}

void take_names_from(const Gradebook& gradebook, ClassMarks& marks) {
  const GradebookIndex index(gradebook);
  for (StudentMarks& each : marks.students) {
    if (each.student.layout != "canvas" || each.student.id.empty()) continue;
    for (const std::size_t row : index.rows_of(each.student)) {
      if (!is_garbled(gradebook.rows[row])) each.student.name = gradebook.rows[row].name;
    }
  }
}

CanvasSheet canvas_csv(const ClassMarks& marks, const CanvasSettings& settings,
                       const std::optional<Gradebook>& gradebook) {
  const std::string assignment = canvas_assignment(marks, settings);
  return gradebook ? sheet_from_gradebook(marks, assignment, *gradebook, settings)
                   : sheet_for_canvas_to_match(marks, assignment);
}

}  // namespace instructor
