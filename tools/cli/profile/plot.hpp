/// @file
/// Draws a chart as the elements of an SVG picture, whose colours come from a style sheet.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

#include "support/text.hpp"

namespace cli {

/// A drawing area, in which both axes run from 0 to 1.
class Plot {
 public:
  Plot(double width, double height) : width_(width), height_(height) {}

  void add_line(const char* kind, const std::vector<std::pair<double, double>>& points) {
    body_ += fmt::format(R"(<polyline class="{}" points=")", kind);
    for (const auto& [x, y] : points) body_ += fmt::format("{:.1f},{:.1f} ", across(x), down(y));
    body_ += R"("/>)";
  }
  void add_text(double x, double y, const char* anchor, const std::string& text, double shift_x = 0,
                double shift_y = 0) {
    body_ +=
        fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>)",
                    across(x) + shift_x, down(y) + shift_y, anchor, support::html_escaped(text));
  }
  void add_dot(double x, double y, const char* kind = "here", double radius = 5) {
    body_ += fmt::format(R"(<circle class="{}" cx="{:.1f}" cy="{:.1f}" r="{}"/>)", kind, across(x),
                         down(y), radius);
  }
  void add_named_dot(double x, double y, const std::string& name) {
    add_dot(x, y);
    add_text(x, y, x > 0.6 ? "end" : "start", name, x > 0.6 ? -6 : 6, y < 0.15 ? -9 : 18);
  }
  void add_bar(const char* kind, double from, double to, double y, const std::string& tip) {
    body_ += fmt::format(
        R"(<rect class="{}" x="{:.1f}" y="{:.1f}" width="{:.1f}" height="18"><title>{}</title></rect>)",
        kind, across(from), down(y) - 9, std::max(across(to) - across(from) - 0.5, 1.0),
        support::html_escaped(tip));
  }
  void add_x_tick(double x, const std::string& label) {
    add_line("grid", {{x, 0}, {x, 1}});
    add_text(x, 0, "middle", label, 0, 16);
  }
  void add_y_tick(double y, const std::string& label) {
    add_line("grid", {{0, y}, {1, y}});
    add_text(0, y, "end", label, -6, 4);
  }

  std::string finished(const std::string& title, const std::string& x_title,
                       const std::string& style = "") {
    add_text(0.5, 0, "middle", x_title, 0, 34);
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{}" viewBox="0 0 {} {}">{}{}</svg>)",
        title, width_ + left + right, height_ + top + bottom, style, body_);
  }

 private:
  static constexpr double left = 76;
  static constexpr double right = 28;
  static constexpr double top = 12;
  static constexpr double bottom = 42;

  [[nodiscard]] double across(double x) const { return left + std::clamp(x, 0.0, 1.0) * width_; }
  [[nodiscard]] double down(double y) const {
    return top + (1 - std::clamp(y, 0.0, 1.0)) * height_;
  }

  double width_;
  double height_;
  std::string body_;
};

}  // namespace cli
