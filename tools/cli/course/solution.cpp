#include "course/solution.hpp"

#include <fmt/format.h>

#include "support/error.hpp"
#include "support/files.hpp"

namespace cli {

bool has_passed(const support::Exercise& exercise, const Progress& progress) {
  const auto record = progress.find(exercise.name);
  return record != progress.end() && !record->second.passed_digest.empty();
}

std::string read_solution(const support::Exercise& exercise) {
  std::error_code ignored;
  if (!fs::exists(exercise.solution, ignored)) {
    throw support::Error(fmt::format(
        "this copy of the workbook comes without the solution to {}. Its last hint comes close.",
        exercise.name));
  }
  return support::read_needed_file(exercise.solution);
}

}  // namespace cli
