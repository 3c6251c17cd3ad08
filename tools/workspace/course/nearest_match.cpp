#include "course/nearest_match.hpp"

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
