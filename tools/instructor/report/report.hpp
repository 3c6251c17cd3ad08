/// @file
/// Writes the sheets and pages of a graded class. docs/reports.md describes them.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "model/canvas_settings.hpp"
#include "model/marks.hpp"

namespace instructor {

/// Takes positions in `ClassMarks::students` and `ClassMarks::exercises`.
using FetchDetails = std::function<Details(std::size_t student, std::size_t exercise)>;

/// Finds what is wrong with the settings for an output folder, before any grading.
/// @throws support::Error
void check_report_settings(const std::filesystem::path& folder, const CanvasSettings& canvas);

/// Writes grades.csv, grades.json, junit.xml, canvas.csv, index.html and feedback/*.html.
/// @param folder an empty one, from which the caller moves the files into place
/// @param root the checkout, which has the pages' style
/// @return warnings, one line each and safe to print
/// @throws support::Error
std::vector<std::string> write_reports(const std::filesystem::path& root,
                                       const std::filesystem::path& folder, ClassMarks marks,
                                       const FetchDetails& fetch_details,
                                       const CanvasSettings& canvas);

}  // namespace instructor
