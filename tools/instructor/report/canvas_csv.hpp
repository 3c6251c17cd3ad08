/// @file
/// The sheet that Canvas's gradebook imports.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/gradebook.hpp"
#include "report/report.hpp"

namespace instructor {

struct CanvasSheet {
  std::string csv;
  std::vector<std::string> warnings;  ///< Which marks change, who has no row, and why.
};

/// @throws support::Error if Canvas would ignore the assignment, or the gradebook is none
void check_canvas_settings(const CanvasSettings& settings);

/// The gradebook that the settings name, if any. @throws support::Error
std::optional<Gradebook> gradebook_for(const ClassMarks& marks, const CanvasSettings& settings);

/// A download from Canvas has only names like `lovelaceada`; the gradebook has them as they are
/// spelt.
void take_names_from(const Gradebook& gradebook, ClassMarks& marks);

/// One column, of totals. An empty cell would erase a mark in Canvas, so whoever has no total that
/// is surely theirs has no row.
CanvasSheet canvas_csv(const ClassMarks& marks, const CanvasSettings& settings,
                       const std::optional<Gradebook>& gradebook);

}  // namespace instructor
