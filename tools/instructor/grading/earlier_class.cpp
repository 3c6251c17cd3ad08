#include "grading/earlier_class.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "course/course.hpp"
#include "grading/publish.hpp"
#include "keeping/class_file.hpp"
#include "keeping/recovery.hpp"
#include "report/earlier_reports.hpp"
#include "support/text.hpp"

namespace instructor {
namespace {

KeptClass class_in_reports(const OutFolder& out, const support::Manifest& manifest,
                           const fs::path& staging) {
  const std::optional<EarlierMarks> earlier = read_earlier_marks(out.path());
  if (!earlier) {
    if (!fs::exists(ledger_in(out.path())) || !fs::exists(out.path() / "grades.csv")) return {};
    throw support::Error(fmt::format(
        "{} is missing or damaged, so the class that was graded there is not known, and its marks "
        "would be lost. Bring that file back, or give --out a new folder.",
        support::shown_path(out.path() / "grades.json")));
  }
  const std::set<std::string> edited = edited_reports(out);
  const auto source = [&](std::size_t student, std::size_t exercise) -> std::optional<std::string> {
    const std::string& page = earlier->pages[student];
    if (edited.contains(page)) return std::nullopt;
    return source_on_page(support::read_file(out.path() / page).value_or(""),
                          earlier->marks.exercises[exercise].name);
  };
  KeptClass kept = recovered_class(earlier->marks, source, staging);
  const std::string sheet = support::read_file(out.path() / "canvas.csv").value_or("");
  const bool has_own_column = sheet.starts_with("Student,ID,") &&
                              !support::contains(sheet.substr(0, sheet.find('\n')), Course().title);
  if (has_own_column || shows_course_file(earlier->marks, manifest)) kept.course_file.reset();
  return kept;
}

}  // namespace

KeptClass earlier_class(const OutFolder& out, const support::Manifest& manifest) {
  const fs::path file = class_file_in(out.path());
  const fs::path staging = out.scratch() / "earlier";
  KeptClass kept =
      fs::exists(file) ? read_class_file(file, staging) : class_in_reports(out, manifest, staging);
  kept.removed.clear();
  for (auto& [key, member] : kept.members) {
    for (auto& [exercise, each] : member.answers) each.id_before = each.answer.id;
  }
  return kept;
}

bool shows_course_file(const ClassMarks& marks, const support::Manifest& manifest) {
  const auto has_other_points = [&](const GradedExercise& graded) {
    const auto own = std::ranges::find(manifest.exercises, graded.name, &support::Exercise::name);
    return own != manifest.exercises.end() && own->points != graded.points;
  };
  const auto has_given_points = [](const StudentMarks& student) {
    return std::ranges::any_of(student.marks, [](const Mark& mark) {
      return mark.reason.starts_with(set_by_instructor) ||
             (mark.status != support::Status::passed && mark.points > 0);
    });
  };
  return marks.title != Course().title || std::ranges::any_of(marks.exercises, has_other_points) ||
         std::ranges::any_of(marks.students, has_given_points);
}

void keep_class(const OutFolder& out, const fs::path& file, const KeptClass& kept) {
  const fs::path draft = out.scratch() / "class";
  write_class_file(draft, kept);
  move_into_place(draft, file);
}

}  // namespace instructor
