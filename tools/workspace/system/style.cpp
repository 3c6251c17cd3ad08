#include "system/style.hpp"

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

}  // namespace

Painter Painter::for_output() {
  const char* refusal = std::getenv("NO_COLOR");
  return Painter(takes_escapes(STDOUT_FILENO) && (refusal == nullptr || *refusal == '\0'));
}

std::string Painter::operator()(Style style, std::string_view text) const {
  if (!colour_ || style == Style::plain || text.empty()) return std::string(text);
  return std::string("\033[") + rendition_of(style) + 'm' + std::string(text) + "\033[m";
}

}  // namespace cli
