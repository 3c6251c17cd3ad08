#include "course/solution.hpp"

#include <fmt/format.h>

#include "support/error.hpp"
#include "support/files.hpp"

namespace cli {

bool has_passed(const support::Exercise& exercise, const Progress& progress) {
  const auto record = progress.find(exercise.name);
  return record != progress.end() && !record->second.passed_digest.empty();
}

bool has_solution(const support::Exercise& exercise) {
  std::error_code ignored;
  return fs::exists(exercise.solution, ignored);
}

void require_solutions(const Selection& selection) {
  for (const support::Exercise* exercise : selection) {
    if (has_solution(*exercise)) continue;
    std::error_code ignored;
    const bool has_none = !fs::exists(exercise->solution.parent_path(), ignored);
    throw support::Error(
        fmt::format("this copy of the workbook comes without {}.{}",
                    has_none ? "solutions" : "the solution to " + exercise->name,
                    fs::exists(exercise->hints, ignored)
                        ? fmt::format(" The last hint of {} comes close.", exercise->name)
                        : ""));
  }
}

std::string read_solution(const support::Exercise& exercise) {
  require_solutions({&exercise});
  return support::read_needed_file(exercise.solution);
}

}  // namespace cli
