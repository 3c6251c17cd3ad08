#include "report/render.hpp"

#include <algorithm>
#include <fstream>
#include <sstream>

#include "support/encoding.hpp"

namespace sim {
namespace {

constexpr std::size_t text_width = 100;
constexpr std::size_t longest_quote = 160;
constexpr std::size_t gutter_width = 5;

std::string only_quotable_file;

std::string place(const SourceLine& where, const std::string& root) {
  const std::string prefix = root.ends_with('/') ? root : root + '/';
  const bool below = !root.empty() && where.file.starts_with(prefix);
  const std::string file = below ? where.file.substr(prefix.size()) : where.file;
  return where.line > 0 ? file + ':' + std::to_string(where.line) : file;
}

std::string quote(const SourceLine& where) {
  std::string text = source_text(where);
  if (text.empty()) return "";
  if (text.size() > longest_quote) {
    text = support::source_as_utf8(text.substr(0, longest_quote)) + "...";
  }
  std::string number = std::to_string(where.line);
  number.insert(0, gutter_width - std::min(gutter_width, number.size()), ' ');
  return number + " |   " + text + '\n';
}

std::string paragraph(const std::string& text) {
  std::istringstream words(text);
  std::string result;
  std::string line;
  for (std::string word; words >> word;) {
    if (!line.empty() && line.size() + 1 + word.size() > text_width) {
      result += line + '\n';
      line.clear();
    }
    line += (line.empty() ? "  " : " ") + word;
  }
  return line.empty() ? result : result + line + '\n';
}

}  // namespace

void quote_only_from(const std::string& file) { only_quotable_file = file; }

std::string source_text(const SourceLine& where) {
  if (where.line <= 0 || (!only_quotable_file.empty() && where.file != only_quotable_file))
    return "";
  std::ostringstream bytes;
  bytes << std::ifstream(where.file).rdbuf();
  std::istringstream file(support::source_as_utf8(bytes.str()));
  std::string text;
  for (int line = 0; line < where.line; ++line) {
    if (!std::getline(file, text)) return "";
  }
  // Control characters in a source file must not reach the terminal.
  std::ranges::replace_if(text, [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
  const std::size_t first = text.find_first_not_of(' ');
  if (first == std::string::npos) return "";
  return text.substr(first, text.find_last_not_of(' ') - first + 1);
}

std::string render(const Finding& finding, const std::string& root) {
  std::string text = place(finding.where, root);
  if (!text.empty()) text += ": ";
  text += (finding.title.empty() ? finding.kind : finding.title) + '\n' + quote(finding.where);
  if (finding.other && *finding.other != finding.where) {
    if (finding.other->file != finding.where.file) {
      text += "  and " + place(*finding.other, root) + ":\n";
    }
    text += quote(*finding.other);
  }
  return text + paragraph(finding.message) + paragraph(finding.cause);
}

}  // namespace sim
