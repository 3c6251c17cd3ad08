/// @file
/// What watch mode shows, and how it is fitted to a window.
#pragma once

#include <string>

#include "system/layout.hpp"
#include "system/style.hpp"

namespace cli {

struct WatchPage {
  TextLines top;     ///< Stays in place. A small window loses its last lines.
  TextLines body;    ///< Scrolls.
  TextLines bottom;  ///< Stays in place. A small window loses its first lines.
  /// Lines of the body that should be brought into view: a new hint, or the chosen exercise.
  int focus_begin = 0;
  int focus_end = 0;
};

/// The part of a page's body that is in view.
class Viewport {
 public:
  void scroll_lines(int count) { first_ += count; }
  void scroll_pages(int count);
  void scroll_to_top() { first_ = 0; }
  void scroll_to_end();
  void scroll_to_focus() { wants_focus_ = true; }
  int rows() const { return rows_; }

  /// Exactly as many lines as the window has, and none too wide.
  TextLines frame(WatchPage page, WindowSize window, const Painter& paint);

 private:
  int first_ = 0;
  int rows_ = 1;
  bool wants_focus_ = false;
};

}  // namespace cli
