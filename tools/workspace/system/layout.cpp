#include "system/layout.hpp"

#include <algorithm>
#include <cctype>

#include "support/encoding.hpp"
#include "support/text.hpp"

namespace cli {
namespace {

/// A character or a colour's escape sequence.
struct Glyph {
  std::size_t bytes = 1;
  int columns = 1;
  bool is_safe = true;
};

Glyph first_glyph(std::string_view text) {
  if (text.starts_with("\033[")) return {std::min(text.find('m'), text.size() - 1) + 1, 0, false};
  const auto [code, bytes] = support::first_character(text);
  const bool is_safe = code && *code >= ' ' && (*code < 0x7f || *code >= 0xa0);
  return {bytes, is_safe ? support::columns_of(*code) : 1, is_safe};
}

std::size_t bytes_that_fit(std::string_view line, int width) {
  std::size_t end = 0;
  while (end < line.size()) {
    const Glyph glyph = first_glyph(line.substr(end));
    width -= glyph.columns;
    if (width < 0) break;
    end += glyph.bytes;
  }
  return end;
}

std::size_t indentation_of(std::string_view line) {
  return std::min(line.find_first_not_of(' '), line.size());
}

/// Where the words start, after any "- " or "1. ".
std::size_t hanging_indentation_of(std::string_view line) {
  const std::size_t start = indentation_of(line);
  if (line.substr(start).starts_with("- ")) return start + 2;
  const std::size_t end = std::min(line.find_first_not_of("0123456789", start), line.size());
  return end > start && line.substr(end).starts_with(". ") ? end + 2 : start;
}

bool reads_as_prose(std::string_view line) {
  line.remove_prefix(indentation_of(line));
  const auto letters = std::ranges::count_if(line, [](unsigned char c) { return std::isalnum(c); });
  return !line.empty() && static_cast<std::size_t>(letters) * 2 >= line.size() &&
         !support::contains(line, "  ") && !line.starts_with("> ") && !line.ends_with(';') &&
         !line.ends_with('{');
}

bool continues_paragraph(std::string_view line, std::string_view next) {
  constexpr std::size_t shortest_full_line = 70;
  constexpr std::size_t narrowest_margin = 96;
  const std::size_t start = indentation_of(next);
  const std::size_t word = std::min(next.find(' ', start), next.size()) - start;
  return line.size() >= shortest_full_line && line.size() + 1 + word > narrowest_margin &&
         start == hanging_indentation_of(line) && start == hanging_indentation_of(next) &&
         reads_as_prose(line) && reads_as_prose(next);
}

}  // namespace

TextLines safe_lines(std::string_view text) {
  constexpr int tab_width = 4;
  TextLines lines;
  for (const std::string& raw : support::split_lines(text)) {
    std::string& line = lines.emplace_back();
    int column = 0;
    for (std::string_view rest = raw; !rest.empty();) {
      const Glyph glyph = first_glyph(rest);
      if (glyph.is_safe) {
        line += rest.substr(0, glyph.bytes);
        column += glyph.columns;
      } else {
        const int count = rest[0] == '\t' ? tab_width - column % tab_width : 1;
        line.append(count, rest[0] == '\t' ? ' ' : '?');
        column += count;
      }
      rest.remove_prefix(rest[0] == '\033' ? 1 : glyph.bytes);
    }
  }
  return lines;
}

int shown_width(std::string_view line) {
  int width = 0;
  while (!line.empty()) {
    const Glyph glyph = first_glyph(line);
    width += glyph.columns;
    line.remove_prefix(glyph.bytes);
  }
  return width;
}

std::string cut_to_width(std::string_view line, int width) {
  const std::string kept(line.substr(0, bytes_that_fit(line, width)));
  return kept.size() < line.size() && support::contains(kept, "\033") ? kept + "\033[m" : kept;
}

std::string padded_to_width(std::string_view line, int width) {
  return std::string(line) + std::string(std::max(0, width - shown_width(line)), ' ');
}

TextLines wrap_to_width(std::string_view line, int width) {
  constexpr int narrowest = 4;
  width = std::max(width, narrowest);
  const std::string margin(std::min<std::size_t>(hanging_indentation_of(line), width / 3), ' ');
  TextLines parts;
  do {
    const std::string prefix = parts.empty() ? "" : margin;
    std::size_t end = bytes_that_fit(line, width - static_cast<int>(prefix.size()));
    if (end < line.size()) {
      // A wide gap parts two things, such as two commands, and is the best place to break.
      std::size_t gap = line.rfind("      ", end);
      if (gap == std::string_view::npos || gap < end / 2) gap = line.rfind(' ', end);
      if (gap != std::string_view::npos && gap > indentation_of(line)) end = gap;
    }
    const std::string_view part = line.substr(0, end);
    parts.push_back(prefix + std::string(part.substr(0, part.find_last_not_of(' ') + 1)));
    line.remove_prefix(end);
    line.remove_prefix(indentation_of(line));
  } while (!line.empty());
  return parts;
}

TextLines join_paragraphs(const TextLines& lines) {
  TextLines joined;
  for (std::size_t n = 0; n < lines.size(); ++n) {
    if (n > 0 && continues_paragraph(lines[n - 1], lines[n])) {
      joined.back() += ' ' + support::trimmed(lines[n]);
    } else {
      joined.push_back(lines[n]);
    }
  }
  return joined;
}

TextLines flow_text(std::string_view text, int width) {
  TextLines lines;
  for (const std::string& line : join_paragraphs(safe_lines(text))) {
    append_lines(lines, wrap_to_width(line, width));
  }
  return lines;
}

void append_lines(TextLines& lines, const TextLines& more) {
  lines.insert(lines.end(), more.begin(), more.end());
}

std::string text_of_lines(const TextLines& lines) {
  std::string text;
  for (const std::string& line : lines) text += line + '\n';
  return text;
}

}  // namespace cli
