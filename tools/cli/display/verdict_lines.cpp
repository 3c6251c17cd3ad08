#include "display/verdict_lines.hpp"

#include "support/text.hpp"

namespace cli {
namespace {

// "   21 |   code"
bool quotes_source(std::string_view line) {
  const std::size_t number = line.find_first_not_of(' ');
  const std::size_t end = line.find_first_not_of("0123456789", number);
  return end != std::string_view::npos && end > number && line.substr(end).starts_with(" | ");
}

}  // namespace

Style style_of_status(support::Status status) {
  if (status == support::Status::passed) return Style::good;
  return status == support::Status::failed || status == support::Status::compile_error
             ? Style::bad
             : Style::notice;
}

bool starts_finding(std::string_view line) {
  const std::size_t end = line.find(": ");
  if (line.starts_with(' ') || end == std::string_view::npos || end == 0) return false;
  const std::size_t colon = line.find_last_not_of("0123456789", end - 1);
  return colon < end - 1 && line[colon] == ':';
}

TextLines verdict_lines(const Verdict& verdict, int width, const Painter& paint) {
  TextLines lines;
  for (const std::string& line : join_paragraphs(safe_lines(verdict.text))) {
    Style style = Style::plain;
    if (lines.empty()) {
      style = style_of_status(verdict.status);
    } else if (starts_finding(line) ||
               (!line.starts_with(' ') && support::contains(line, ".cu: "))) {
      style = Style::strong;
    } else if (quotes_source(line)) {
      style = Style::place;
    }
    for (const std::string& part : wrap_to_width(line, width)) lines.push_back(paint(style, part));
  }
  return lines;
}

}  // namespace cli
