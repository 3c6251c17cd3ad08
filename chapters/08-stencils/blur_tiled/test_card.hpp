// A picture on which a blur, and a mistake in one, is easy to see.
#pragma once

#include <array>
#include <cmath>
#include <string_view>
#include <vector>

#include "harness/cases.hpp"

namespace test_card {

constexpr int dark = 30;
constexpr int light = 225;
constexpr int noise = 20;

inline bool is_in_lettering(double x, double y) {
  constexpr std::array<std::string_view, 7> lettering = {
      " ###  #   # ####   ### ",  //
      "#   # #   # #   # #   #",  //
      "#     #   # #   # #   #",  //
      "#     #   # #   # #####",  //
      "#     #   # #   # #   #",  //
      "#   # #   # #   # #   #",  //
      " ###   ###  ####  #   #",
  };
  if (x < 0 || x >= 1 || y < 0 || y >= 1) return false;
  return lettering[y * lettering.size()][x * lettering[0].size()] == '#';
}

/// Lettering on a ramp of greys, above rings that grow finer outwards and a checkerboard.
inline int grey_at(int row, int col, int rows, int cols) {
  const double x = 1.0 * col / cols;
  const double y = 1.0 * row / rows;
  if (y < 0.5) {
    return is_in_lettering((x - 0.1) / 0.8, (y - 0.1) / 0.3) ? light : dark + std::lround(90 * x);
  }
  if (x >= 0.5) return (row / 13 + col / 13) % 2 == 0 ? light : dark;
  const double distance = std::hypot(col - 0.25 * cols, row - 0.75 * rows);
  return std::lround(distance * distance / 300) % 2 == 0 ? light : dark;
}

inline std::vector<unsigned char> draw(int rows, int cols, harness::Random& random) {
  std::vector<unsigned char> picture;
  for (int row = 0; row < rows; ++row) {
    for (int col = 0; col < cols; ++col) {
      picture.push_back(grey_at(row, col, rows, cols) + random.integer(-noise, noise));
    }
  }
  return picture;
}

}  // namespace test_card
