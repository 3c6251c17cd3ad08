#include "report/safe_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <initializer_list>

#include "support/encoding.hpp"
#include "support/text.hpp"

namespace instructor {
namespace {

struct CodeRange {
  char32_t first;
  char32_t last;
};

bool is_among(char32_t code, std::initializer_list<CodeRange> ranges) {
  return std::ranges::any_of(
      ranges, [&](const CodeRange& range) { return code >= range.first && code <= range.last; });
}

/// The joiners U+200C and U+200D are not among these: Persian and Indic names are spelt with them.
bool is_invisible(char32_t code) {
  if (code < 0xA0) return code < 0x20 || code >= 0x7F;
  return is_among(code, {{0x061C, 0x061C},
                         {0x200B, 0x200B},
                         {0x200E, 0x200F},
                         {0x2028, 0x202E},
                         {0x2060, 0x206F},
                         {0xFEFF, 0xFEFF},
                         {0xFFF9, 0xFFFB},
                         {0xFFFE, 0xFFFF},
                         {0xE0000, 0xE007F}});
}

std::string spelt_out(std::string_view bytes, bool keeps_layout) {
  std::string text;
  while (!bytes.empty()) {
    if (keeps_layout && bytes.starts_with("\r\n")) bytes.remove_prefix(1);
    const auto [code, length] = support::first_character(bytes);
    const bool is_kept_layout = keeps_layout && (code == '\n' || code == '\t');
    if (!code) {
      text += "\uFFFD";
    } else if (is_invisible(*code) && !is_kept_layout) {
      text += fmt::format("[U+{:04X}]", static_cast<std::uint32_t>(*code));
    } else {
      text += bytes.substr(0, length);
    }
    bytes.remove_prefix(length);
  }
  return text;
}

/// Spreadsheets skip spaces of all kinds, and some take the full-width signs for the plain ones.
bool starts_a_formula(std::string_view text) {
  while (!text.empty()) {
    const auto [code, length] = support::first_character(text);
    if (!code) return false;
    if (!is_among(*code, {{' ', ' '}, {0xA0, 0xA0}, {0x2000, 0x200D}, {0x3000, 0x3000}})) {
      return std::u32string_view(U"=+-@\uFF1D\uFF0B\uFF0D\uFF20").find(*code) !=
             std::u32string_view::npos;
    }
    text.remove_prefix(length);
  }
  return false;
}

}  // namespace

std::string visible_text(std::string_view bytes) { return spelt_out(bytes, /*keeps_layout=*/true); }

std::string visible_line(std::string_view bytes) {
  return spelt_out(bytes, /*keeps_layout=*/false);
}

std::string markup(std::string_view bytes) {
  return support::replaced(support::html_escaped(visible_text(bytes)), "'", "&#39;");
}

std::string csv_cell(std::string_view bytes) {
  const std::string line = visible_line(bytes);
  std::string cell = starts_a_formula(line) ? "'" : "";
  for (std::size_t at = 0; at < line.size(); ++at) {
    cell += line[at];
    if (line[at] == '"') cell += '"';
    // Where the decimal sign is a comma, spreadsheets start a new cell at a semicolon.
    if (line[at] == ';') {
      const std::size_t next = std::min(line.find_first_not_of('"', at + 1), line.size());
      if (starts_a_formula(std::string_view(line).substr(next))) cell += '\'';
    }
  }
  const bool is_plain = line.find_first_of(",;\"") == std::string::npos && !line.starts_with(' ') &&
                        !line.ends_with(' ');
  return is_plain ? cell : '"' + cell + '"';
}

}  // namespace instructor
