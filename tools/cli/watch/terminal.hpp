/// @file
/// The terminal, for as long as watch mode has it.
#pragma once

#include <termios.h>

#include <chrono>
#include <optional>
#include <string>

#include "system/layout.hpp"
#include "watch/keys.hpp"

namespace cli {

/// Whether input and output are a terminal, and we are not a job in its background.
bool has_terminal();

/// Keys arrive one at a time and are not echoed, and output goes to a screen of its own. All of
/// that is undone on destruction and for the length of a Ctrl-Z.
class Terminal {
 public:
  Terminal();
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal();

  /// False on a dumb terminal, where text can only be added.
  bool can_draw() const { return can_draw_; }

  /// Gives `Key::quit` if the terminal has gone. @throws Interrupted
  std::optional<Key> wait_for_key(std::chrono::milliseconds patience);

  /// Shows these lines and nothing else. They must fit the window.
  void draw(const TextLines& frame);

  /// Makes the next `draw` write every line, even those that should still be there.
  void forget_frame() { frame_.clear(); }

  /// Whether something must be drawn even if nothing has changed.
  bool is_blank() const { return can_draw_ && frame_.empty(); }

  static void write(const std::string& text);

 private:
  void take();
  void give_back();
  void follow_job_control();

  bool can_draw_;
  bool taken_ = false;
  termios original_{};
  KeyDecoder keys_;
  std::chrono::steady_clock::time_point last_input_;
  TextLines frame_;
};

}  // namespace cli
