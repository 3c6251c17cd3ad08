/// @file
/// Progress on standard error.
#pragma once

#include <chrono>
#include <functional>
#include <string>

namespace cli {

/// On a terminal, one line that is redrawn and at last wiped. In a log, a line now and then, so
/// that quick work says nothing.
class StatusLine {
 public:
  StatusLine() = default;
  StatusLine(const StatusLine&) = delete;
  StatusLine& operator=(const StatusLine&) = delete;
  ~StatusLine() { clear(); }

  void show(const std::string& text);
  void clear();

 private:
  bool drawn_ = false;
  std::chrono::steady_clock::time_point last_logged_ = std::chrono::steady_clock::now();
};

/// Tells the user of something that does not stop the command.
void warn(const std::string& text);

/// Hands warnings to this function, for as long as standard error must stay clear. An empty one
/// ends that.
void divert_warnings(std::function<void(const std::string&)> receiver);

}  // namespace cli
