/// @file
/// What the terminal can do, and how large it is.
#pragma once

namespace cli {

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
