#include "report/mistakes.hpp"

#include <algorithm>
#include <cctype>
#include <map>

#include "report/totals.hpp"

namespace instructor {
namespace {

/// `describe` gives nothing for a mark that belongs to no group.
std::vector<StudentGroup> grouped_students(const ClassMarks& marks, std::size_t exercise,
                                           std::string (*describe)(const Mark&)) {
  std::map<std::string, std::vector<std::size_t>> by_words;
  for (std::size_t at = 0; at < marks.students.size(); ++at) {
    by_words[describe(marks.students[at].marks[exercise])].push_back(at);
  }
  by_words.erase("");
  std::vector<StudentGroup> groups;
  for (const auto& [what, students] : by_words) {
    const std::size_t size = students.size();
    const auto smaller = std::ranges::find_if(
        groups, [&](const StudentGroup& group) { return group.students.size() < size; });
    groups.insert(smaller, {what, students});
  }
  return groups;
}

std::string mistake_words(const Mark& mark) {
  if (!mark.points || mark.is_pass()) return "";
  // An untouched starter has findings too, but they are not the student's.
  if (!mark.mistake || mark.status == support::Status::not_started ||
      mark.mistake->kind == "compile-error") {
    return status_words(mark);
  }
  std::string words = mark.mistake->title.empty() ? mark.mistake->kind : mark.mistake->title;
  if (words.empty()) return status_words(mark);
  words.front() = static_cast<char>(std::toupper(words.front() & 0xFF));
  std::string pattern = mark.mistake->pattern;
  std::ranges::replace(pattern, '-', ' ');
  return pattern.empty() ? words : words + ": " + pattern;
}

std::string flag_words(const Mark& mark) {
  if (mark.points) return "";
  return mark.reason.empty() ? name_of(mark.status) : mark.reason;
}

}  // namespace

std::vector<StudentGroup> common_mistakes(const ClassMarks& marks, std::size_t exercise) {
  return grouped_students(marks, exercise, mistake_words);
}

std::vector<StudentGroup> flags_by_reason(const ClassMarks& marks, std::size_t exercise) {
  return grouped_students(marks, exercise, flag_words);
}

}  // namespace instructor
