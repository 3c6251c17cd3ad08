#include "scaffold/declaration.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <string_view>
#include <vector>

namespace instructor {
namespace {

std::string cmake_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\' || letter == '$') quoted += '\\';
    quoted += letter;
  }
  return quoted + '"';
}

/// The arguments, command names and parentheses, without comments.
std::vector<std::string_view> cmake_words(std::string_view text) {
  std::vector<std::string_view> words;
  while (!text.empty()) {
    std::size_t length = std::max<std::size_t>(text.find_first_of(" \t\r\n()#\""), 1);
    if (text[0] == '#') length = text.find(text.starts_with("#[[") ? "]]" : "\n");
    if (text[0] == '"') {
      for (length = 1; length < text.size() && text[length] != '"'; ++length) {
        if (text[length] == '\\') ++length;
      }
      ++length;
    }
    const std::string_view word = text.substr(0, length);
    if (word[0] != '#' && std::isspace(static_cast<unsigned char>(word[0])) == 0) {
      words.push_back(word);
    }
    text.remove_prefix(word.size());
  }
  return words;
}

}  // namespace

std::string declaration_of(const support::Exercise& exercise) {
  return fmt::format(
      "workbook_exercise({} TITLE {}\n                  POINTS {} STARTER_FINGERPRINT {}{}{})\n",
      exercise.name, cmake_string(exercise.title), exercise.points, exercise.starter_fingerprint,
      exercise.architecture == "sm_75" ? "" : " ARCHITECTURE " + exercise.architecture,
      exercise.memory_mb == support::default_memory_mb
          ? ""
          : fmt::format(" MEMORY_MB {}", exercise.memory_mb));
}

std::optional<std::string> with_fingerprint(std::string cmake, const std::string& exercise,
                                            const std::string& fingerprint) {
  const std::vector<std::string_view> words = cmake_words(cmake);
  const std::vector<std::string_view> opening = {"workbook_exercise", "(", exercise};
  const auto call = std::search(words.begin(), words.end(), opening.begin(), opening.end());
  const auto end = std::find(call, words.end(), ")");
  if (end == words.end()) return std::nullopt;
  const auto key = std::find(call, end, "STARTER_FINGERPRINT");
  if (key == end || key + 1 == end) {
    const std::string prefix = key == end ? " STARTER_FINGERPRINT " : " ";
    return cmake.insert(end->data() - cmake.data(), prefix + fingerprint);
  }
  return cmake.replace(key[1].data() - cmake.data(), key[1].size(), fingerprint);
}

}  // namespace instructor
