#include "watch/page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "support/text.hpp"

namespace cli {
namespace {

int height_of(const TextLines& lines) { return static_cast<int>(lines.size()); }

std::string scroll_rule(int hidden, const char* where, int width, const Painter& paint) {
  const std::string label =
      hidden > 0 ? fmt::format("-- {} {} ", support::counted(hidden, "more line"), where) : "";
  return paint(Style::notice, label) +
         paint(Style::faint, std::string(std::max(0, width - shown_width(label)), '-'));
}

}  // namespace

void Viewport::scroll_pages(int count) { first_ += count * std::max(1, rows_ - 1); }

void Viewport::scroll_to_end() { first_ = std::numeric_limits<int>::max() / 2; }

TextLines Viewport::frame(WatchPage page, WindowSize window, const Painter& paint) {
  constexpr int lowest_with_rules = 8;
  const bool has_rules = window.rows >= lowest_with_rules;
  const auto room = [&] {
    return window.rows - height_of(page.top) - height_of(page.bottom) - (has_rules ? 2 : 0);
  };
  const int least_room = std::max(1, window.rows / 3);
  while (room() < least_room && page.top.size() > 1) page.top.pop_back();
  while (room() < least_room && page.bottom.size() > 1) page.bottom.erase(page.bottom.begin());
  if (room() < 1) page.top.clear();
  rows_ = room();

  if (wants_focus_) first_ = std::min(std::max(first_, page.focus_end - rows_), page.focus_begin);
  wants_focus_ = false;
  const int length = height_of(page.body);
  first_ = std::clamp(first_, 0, std::max(0, length - rows_));

  TextLines lines = page.top;
  if (has_rules) lines.push_back(scroll_rule(first_, "above (Up, b)", window.cols, paint));
  for (int row = first_; row < first_ + rows_; ++row) {
    lines.push_back(row < length ? page.body[row] : "");
  }
  if (has_rules) {
    lines.push_back(
        scroll_rule(length - first_ - rows_, "below (Down, Space)", window.cols, paint));
  }
  append_lines(lines, page.bottom);
  for (std::string& line : lines) line = cut_to_width(line, window.cols);
  return lines;
}

}  // namespace cli
