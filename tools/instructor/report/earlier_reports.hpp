/// @file
/// Reads back what an earlier run wrote.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/marks.hpp"

namespace instructor {

struct EarlierMarks {
  ClassMarks marks;
  std::vector<std::string> pages;  ///< Each student's, from the folder of the reports.
};

/// From the grades.json in the folder. Nothing if there is none that can be read.
std::optional<EarlierMarks> read_earlier_marks(const std::filesystem::path& folder);

/// The code that a feedback page shows for the exercise, unless it is not all there to the letter.
std::optional<std::string> source_on_page(std::string_view page, const std::string& exercise);

}  // namespace instructor
