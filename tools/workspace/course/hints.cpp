#include "course/hints.hpp"

#include "support/text.hpp"

namespace cli {
namespace {

constexpr std::string_view hint_heading = "## Hint ";

}  // namespace

std::vector<std::string> parse_hints(std::string_view markdown) {
  std::vector<std::string> hints;
  bool in_code = false;
  for (const std::string& line : support::split_lines(markdown)) {
    if (line.starts_with("```")) {
      in_code = !in_code;
    } else if (!in_code && line.starts_with(hint_heading)) {
      hints.emplace_back();
    } else if (!hints.empty() && !(hints.back().empty() && support::trimmed(line).empty())) {
      hints.back() += (in_code && !line.empty() ? "    " : "") + line + '\n';
    }
  }
  for (std::string& hint : hints) hint.erase(hint.find_last_not_of(" \r\n") + 1);
  return hints;
}

std::string first_hints(std::string_view markdown, int count) {
  std::string kept;
  bool in_code = false;
  for (const std::string& line : support::split_lines(markdown)) {
    if (line.starts_with("```")) in_code = !in_code;
    if (!in_code && line.starts_with(hint_heading) && count-- == 0) break;
    kept += line + '\n';
  }
  return support::trimmed(kept) + '\n';
}

}  // namespace cli
