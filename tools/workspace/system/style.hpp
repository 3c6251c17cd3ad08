/// @file
/// Colour.
#pragma once

#include <string>
#include <string_view>

#include "system/window.hpp"

namespace cli {

enum class Style { plain, strong, faint, good, bad, notice, place, chosen };

/// Colour only ever repeats what the words say, so it can be left out.
class Painter {
 public:
  explicit Painter(bool colour = false) : colour_(colour) {}

  /// In colour if standard output is a terminal that has it, and `NO_COLOR` is not set.
  static Painter for_output();

  std::string operator()(Style style, std::string_view text) const;

 private:
  bool colour_;
};

}  // namespace cli
