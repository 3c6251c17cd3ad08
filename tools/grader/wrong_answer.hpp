/// @file
/// A wrong answer: a patch on the solution, and the diagnosis that it must get.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/manifest.hpp"
#include "support/temp_folder.hpp"

namespace harness {

struct Hunk {
  std::vector<std::string> before;
  std::vector<std::string> after;
};

struct WrongAnswer {
  std::string mistake;
  std::string diagnosis;  ///< The kind of the first finding.
  std::string line;       ///< Text that the blamed line contains; may be empty.
  std::string says;       ///< Text that the finding contains; may be empty.
  std::vector<Hunk> hunks;
};

/// Skips whatever comes before the first.
std::vector<Hunk> parse_hunks(std::string_view patch);

/// Reads the header and the hunks of a unified diff. Throws if something is missing.
WrongAnswer parse_wrong_answer(std::string_view patch);

/// Places each hunk by its text and not by line numbers, so that a patch outlives edits elsewhere
/// in the solution. Throws unless each hunk fits in exactly one place.
std::string apply_hunks(const std::vector<Hunk>& hunks, std::string_view solution);

/// Writes the exercise's solution with the hunks applied, and returns the new file's path.
std::string write_patched_solution(const std::vector<Hunk>& hunks,
                                   const support::Exercise& exercise,
                                   const support::TempFolder& scratch);

}  // namespace harness
