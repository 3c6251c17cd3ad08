/// @file
/// The pages of watch mode, made from its state.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "course/grader.hpp"
#include "display/course_lines.hpp"
#include "watch/page.hpp"

namespace cli {

enum class WatchView { exercise, list, solution, help };

struct WatchState {
  WatchView view = WatchView::exercise;
  Standings standings;      ///< Of the whole course.
  std::size_t current = 0;  ///< The exercise that is watched.
  std::size_t cursor = 0;   ///< The one that is chosen in the list.
  std::string task;
  std::vector<std::string> hints;
  int hints_seen = 0;
  std::optional<Verdict> verdict;
  std::string activity;  ///< What the next verdict is waiting for, or "".
  std::string notice;    ///< The answer to the last key.
  std::string question;  ///< Awaits y or n.

  const support::Exercise& exercise() const { return *standings[current].exercise; }
};

WatchPage watch_page(const WatchState& state, int width, const Painter& paint);

}  // namespace cli
