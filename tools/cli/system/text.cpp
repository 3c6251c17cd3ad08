#include "system/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <limits>
#include <numeric>
#include <utility>

namespace cli {
namespace {

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t col = 1; col < row.size(); ++col) {
      const std::size_t replaced = diagonal + (letter == to[col - 1] ? 0 : 1);
      diagonal = std::exchange(row[col], std::min({replaced, row[col] + 1, row[col - 1] + 1}));
    }
  }
  return row.back();
}

std::string letters_and_digits(std::string_view text) {
  std::string kept;
  for (const unsigned char c : text) {
    if (std::isalnum(c) != 0) kept += static_cast<char>(std::tolower(c));
  }
  return kept;
}

}  // namespace

std::vector<std::string> split_lines(std::string_view text) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    lines.emplace_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(lines.back().size() + 1, text.size()));
  }
  return lines;
}

std::string trimmed(std::string_view text) {
  constexpr std::string_view space = " \t\r\n";
  const std::size_t first = text.find_first_not_of(space);
  if (first == std::string_view::npos) return "";
  return std::string(text.substr(first, text.find_last_not_of(space) - first + 1));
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

std::string shell_word(std::string_view word) {
  const auto plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("_-+=./:,@").find(c) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, plain)) return std::string(word);
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

std::string nearest_match(std::string_view typed, const std::vector<std::string>& candidates) {
  const std::string wanted = letters_and_digits(typed);
  std::string best;
  std::size_t best_distance = std::numeric_limits<std::size_t>::max();
  for (const std::string& candidate : candidates) {
    const std::string name = letters_and_digits(candidate);
    const std::size_t distance = edit_distance(wanted, name);
    const bool alike = distance <= std::max(wanted.size(), name.size()) / 2 ||
                       (wanted.size() >= 3 && name.find(wanted) != std::string::npos);
    if (alike && distance < best_distance) {
      best = candidate;
      best_distance = distance;
    }
  }
  return best;
}

}  // namespace cli
