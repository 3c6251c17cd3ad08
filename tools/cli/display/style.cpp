#include "display/style.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdlib>

namespace cli {
namespace {

// Only the basic colours, which follow the user's theme on light and dark backgrounds.
const char* rendition_of(Style style) {
  switch (style) {
    case Style::strong: return "1";
    case Style::faint: return "2";
    case Style::good: return "32";
    case Style::bad: return "31";
    case Style::notice: return "33";
    case Style::place: return "36";
    case Style::chosen: return "7";
    case Style::plain: break;
  }
  return "";
}

int extent_from_variable(const char* name, int fallback) {
  constexpr long largest = 10'000;
  const char* text = std::getenv(name);
  const long value = text != nullptr ? std::strtol(text, nullptr, 10) : 0;
  return value > 0 && value <= largest ? static_cast<int>(value) : fallback;
}

}  // namespace

Painter Painter::for_output() {
  const char* refusal = std::getenv("NO_COLOR");
  return Painter(takes_escapes(STDOUT_FILENO) && (refusal == nullptr || *refusal == '\0'));
}

std::string Painter::operator()(Style style, std::string_view text) const {
  if (!colour_ || style == Style::plain || text.empty()) return std::string(text);
  return std::string("\033[") + rendition_of(style) + 'm' + std::string(text) + "\033[m";
}

bool takes_escapes(int descriptor) {
  const char* terminal = std::getenv("TERM");
  const std::string_view name = terminal != nullptr ? terminal : "";
  return isatty(descriptor) != 0 && !name.empty() && name != "dumb";
}

WindowSize window_size() {
  for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO}) {
    winsize size{};
    if (ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 && size.ws_row > 0) {
      return {size.ws_col, size.ws_row};
    }
  }
  const WindowSize usual;
  return {extent_from_variable("COLUMNS", usual.cols), extent_from_variable("LINES", usual.rows)};
}

}  // namespace cli
