/// @file
/// Colour, and what else the terminal can do.
#pragma once

#include <string>
#include <string_view>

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

/// Whether the descriptor is a terminal that understands escape sequences.
bool takes_escapes(int descriptor);

struct WindowSize {
  int cols = 80;
  int rows = 24;

  bool operator==(const WindowSize&) const = default;
};

/// The terminal's size, even if output is piped on its way there. Failing that, `COLUMNS` by
/// `LINES`.
WindowSize window_size();

}  // namespace cli
