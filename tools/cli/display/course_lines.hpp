/// @file
/// The course and the student's place in it, for `list` and for watch mode.
#pragma once

#include <string>
#include <vector>

#include "course/selection.hpp"
#include "system/style.hpp"

namespace cli {

struct Standing {
  const support::Exercise* exercise = nullptr;
  std::string word{};  ///< "solved", "edited", "missing" or "".
  Medal medal = Medal::none;

  bool solved() const { return word == "solved"; }
};
using Standings = std::vector<Standing>;

Standings standings_of(const Selection& selection, const Progress& progress);

/// "3 of 19 solved, 25 of 215 points."
std::string score_text(const Standings& standings);

/// "[####------]", of this width in all.
std::string progress_bar(const Standings& standings, int width, const Painter& paint);

/// The chapter's name, and how many of its exercises are solved.
std::string chapter_line(const Standings& standings, const std::string& chapter,
                         const Painter& paint);

/// One exercise, in columns that suit all of them.
/// @param marked puts an arrow before it
std::string exercise_line(const Standings& standings, const Standing& standing, bool marked,
                          const Painter& paint);

}  // namespace cli
