/// @file
/// Starts an exercise, and keeps its starter's records. docs/writing-exercises.md describes both.
#pragma once

#include <string>

#include "course/workspace.hpp"
#include "system/exit.hpp"

namespace instructor {

struct NewOptions {
  std::string place;  ///< "CHAPTER/EXERCISE"
  std::string title;  ///< "" to make one of the name.
  int points = 10;
  std::string folder = {};  ///< Of the author's own course; "" for the workbook.
};

/// Writes a small exercise that is whole, for the author to turn into another.
/// @throws Error, and then nothing is changed
cli::Exit new_command(const cli::Workspace& workspace, const NewOptions& options);

/// For a checkout whose starters get solved, as ours does: records the file in `starter/` as the
/// original. It is refused if it passes or does not compile.
/// @throws Error, and then nothing is changed
cli::Exit refresh_command(const cli::Workspace& workspace, const std::string& name);

}  // namespace instructor
