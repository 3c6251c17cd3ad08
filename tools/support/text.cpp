#include "support/text.hpp"

#include <fmt/format.h>
#include <libxml/entities.h>
#include <libxml/parser.h>

#include <algorithm>
#include <cctype>
#include <memory>

namespace support {

std::vector<std::string> split_lines(std::string_view text) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (line.ends_with('\r')) line.remove_suffix(1);
    lines.emplace_back(line);
  }
  return lines;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return lower;
}

std::vector<std::string> split_at(std::string_view text, std::string_view separators) {
  std::vector<std::string> pieces;
  for (;;) {
    const std::size_t end = text.find_first_of(separators);
    pieces.emplace_back(text.substr(0, end));
    if (end == std::string_view::npos) return pieces;
    text.remove_prefix(end + 1);
  }
}

std::string trimmed(std::string_view text) {
  constexpr std::string_view space = " \t\r\n";
  const std::size_t first = text.find_first_not_of(space);
  if (first == std::string_view::npos) return "";
  return std::string(text.substr(first, text.find_last_not_of(space) - first + 1));
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  std::size_t start = 0;
  for (std::size_t at = 0; (at = text.find(from, start)) != std::string::npos;
       start = at + from.size()) {
    result.append(text.substr(start, at - start)).append(to);
  }
  return result.append(text.substr(start));
}

std::string quoted_tail(std::string_view text, std::size_t count) {
  const std::vector<std::string> lines = split_lines(trimmed(text));
  std::string quote;
  for (std::size_t n = lines.size() - std::min(count, lines.size()); n < lines.size(); ++n) {
    quote += "  " + lines[n] + '\n';
  }
  return quote;
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string html_escaped(std::string_view text) {
  const std::unique_ptr<xmlChar, xmlFreeFunc> html(
      xmlEncodeSpecialChars(nullptr, reinterpret_cast<const xmlChar*>(std::string(text).c_str())),
      xmlFree);
  return reinterpret_cast<const char*>(html.get());
}

std::string shell_word(std::string_view word) {
  const auto plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("_-+=./:,@").find(c) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, plain)) return std::string(word);
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

std::string printable(std::string_view line) {
  constexpr std::size_t longest = 200;
  std::string text(line.substr(0, longest));
  std::ranges::replace_if(text, [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
  return line.size() > longest ? text + "..." : text;
}

}  // namespace support
