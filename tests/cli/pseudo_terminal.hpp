/// @file
/// A program on a real terminal, and what a person would see there.
#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>
#include <string>

#include "sandbox.hpp"

/// Every wait is generous, and ends as soon as its condition holds.
class PseudoTerminal {
 public:
  /// Runs a line of bash in the folder, in a window of this size.
  explicit PseudoTerminal(const Folder& folder, const std::string& line = "exec ./workbook",
                          int cols = 80, int rows = 24);
  PseudoTerminal(const PseudoTerminal&) = delete;
  PseudoTerminal& operator=(const PseudoTerminal&) = delete;
  ~PseudoTerminal();

  void type(const std::string& keys) const;
  void resize(int cols, int rows);
  void send_signal(int number) const;

  /// Reads output until the condition holds. If it never does, the test fails and shows the screen.
  void until(const std::function<bool()>& condition);
  /// Until the text is on watch mode's screen.
  void see(const std::string& text);
  /// Until the text has been written, in whatever mode.
  void hear(const std::string& text);
  /// Waits for the end, and gives the status as a shell does.
  int finish();

  /// The rows that watch mode has drawn, without colour.
  std::string screen() const;
  /// Whether it echoes, reads whole lines and shows the ordinary screen with its cursor.
  bool is_sane() const;

  std::string output;

 private:
  bool read_output(int milliseconds);

  int master_;
  int slave_ = -1;
  pid_t process_ = 0;
  int rows_ = 0;
  std::optional<int> status_;
};
