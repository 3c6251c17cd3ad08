#include "system/status_line.hpp"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace cli {
namespace {

constexpr const char* wipe_line = "\r\033[K";
constexpr int widest_status = 78;  // A line that wraps cannot be redrawn.

bool can_redraw() {
  const char* terminal = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 && terminal != nullptr && std::string_view(terminal) != "dumb";
}

}  // namespace

void StatusLine::show(const std::string& text) {
  const auto now = std::chrono::steady_clock::now();
  if (can_redraw()) {
    std::fprintf(stderr, "%s%.*s", wipe_line, widest_status, text.c_str());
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
  std::fprintf(stderr, "%sworkbook: %s\n", can_redraw() ? wipe_line : "", text.c_str());
}

}  // namespace cli
