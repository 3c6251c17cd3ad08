#include "system/window.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdlib>
#include <string_view>

namespace cli {
namespace {

int extent_from_variable(const char* name, int fallback) {
  constexpr long largest = 10'000;
  const char* text = std::getenv(name);
  const long value = text != nullptr ? std::strtol(text, nullptr, 10) : 0;
  return value > 0 && value <= largest ? static_cast<int>(value) : fallback;
}

}  // namespace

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
