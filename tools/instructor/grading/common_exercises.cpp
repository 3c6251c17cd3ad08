#include "grading/common_exercises.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "support/text.hpp"

namespace instructor {
namespace {

using Counts = std::map<std::string, std::size_t>;

Counts students_at_work(const KeptClass& kept, const support::Manifest& manifest) {
  Counts counts;
  for (const auto& [key, member] : kept.members) {
    // A refused archive leaves everything undecided, and says nothing of what was set.
    const std::size_t undecided = std::ranges::count_if(member.answers, [](const auto& entry) {
      return entry.second.answer.state == Answer::State::undecided;
    });
    for (const auto& [exercise, each] : member.answers) {
      const bool is_found = each.answer.state == Answer::State::found;
      if (each.answer.holds_work() && (is_found || 2 * undecided <= manifest.exercises.size())) {
        ++counts[exercise];
      }
    }
  }
  return counts;
}

Counts students_with_a_file(const KeptClass& kept) {
  Counts counts;
  for (const auto& [key, member] : kept.members) {
    for (const auto& [exercise, each] : member.answers) {
      if (each.answer.state == Answer::State::found) ++counts[exercise];
    }
  }
  return counts;
}

}  // namespace

std::vector<std::string> common_exercises(const KeptClass& kept,
                                          const support::Manifest& manifest) {
  Counts counts = students_at_work(kept, manifest);
  if (counts.empty()) counts = students_with_a_file(kept);
  std::size_t most = 0;
  for (const auto& [exercise, count] : counts) most = std::max(most, count);
  std::vector<std::string> names;
  for (const support::Exercise& exercise : manifest.exercises) {
    const std::size_t count = counts[exercise.name];
    if (count > 0 && 2 * count >= most && (count > 1 || most == 1)) names.push_back(exercise.name);
  }
  return names;
}

std::string note_on_ungraded_work(const KeptClass& kept, const support::Manifest& manifest) {
  Counts counts = students_at_work(kept, manifest);
  std::vector<std::string> entries;
  for (const support::Exercise& exercise : manifest.exercises) {
    const std::size_t count = counts[exercise.name];
    if (count == 0 || std::ranges::count(kept.exercises, exercise.name) > 0) continue;
    entries.push_back(fmt::format("{} ({})", exercise.name, support::counted(count, "student")));
  }
  if (entries.empty()) return "";
  return fmt::format(
      "Work on other exercises is kept, but not graded: {}. If any of them was set, name all that "
      "were with --exercises or in a course file.",
      fmt::join(entries, ", "));
}

}  // namespace instructor
