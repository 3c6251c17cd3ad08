#include "system/status_line.hpp"

#include <unistd.h>

#include <cstdio>
#include <utility>

#include "system/window.hpp"

namespace cli {
namespace {

constexpr const char* wipe_line = "\r\033[K";

std::function<void(const std::string&)> warning_receiver;

bool can_redraw() { return takes_escapes(STDERR_FILENO); }

}  // namespace

void StatusLine::show(const std::string& text) {
  const auto now = std::chrono::steady_clock::now();
  if (can_redraw()) {
    // A line that wraps cannot be redrawn.
    std::fprintf(stderr, "%s%.*s", wipe_line, window_size().cols - 1, text.c_str());
    drawn_ = true;
  } else if (now - last_logged_ >= std::chrono::seconds(10)) {
    std::fprintf(stderr, "%s\n", text.c_str());
    last_logged_ = now;
  }
}

void StatusLine::clear() {
  if (drawn_) std::fputs(wipe_line, stderr);
  drawn_ = false;
}

void warn(const std::string& text) {
  if (warning_receiver) {
    warning_receiver(text);
  } else {
    std::fprintf(stderr, "%sworkbook: %s\n", can_redraw() ? wipe_line : "", text.c_str());
  }
}

void divert_warnings(std::function<void(const std::string&)> receiver) {
  warning_receiver = std::move(receiver);
}

}  // namespace cli
