#include "course/field.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <utility>

#include "course/nearest_match.hpp"
#include "support/encoding.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "typed/typed_text.hpp"

namespace instructor {
namespace {

int line_of_node(const YAML::Node& node) { return std::max(node.Mark().line, 0) + 1; }

std::string advice_on_word(const std::string& typed, const std::vector<std::string>& words) {
  const std::string match = cli::nearest_match(typed, words);
  return match.empty() ? fmt::format("Choose from: {}.", fmt::join(words, ", "))
                       : "Did you mean " + match + '?';
}

/// Without what comes along when YAML is copied from a page or a chat.
std::string as_meant(const std::string& saved) {
  std::string text;
  for (const std::string& line : support::split_lines(support::source_as_utf8(saved))) {
    text += (line.starts_with("```") ? "" : support::replaced(line, "\u00A0", " ")) + '\n';
  }
  return text;
}

std::string with_tabs_expanded(const std::string& yaml, std::size_t width) {
  std::string text;
  for (const std::string& line : support::split_lines(yaml)) {
    const std::size_t start = std::min(line.find_first_not_of(" \t"), line.size());
    std::size_t indent = 0;
    for (const char blank : line.substr(0, start))
      indent += blank == ' ' ? 1 : width - indent % width;
    text += std::string(indent, ' ') + line.substr(start) + '\n';
  }
  return text;
}

/// YAML has no tabs, but editors put them in. They are taken if their width makes no difference.
std::vector<YAML::Node> documents_in(const std::string& yaml, const std::filesystem::path& file) {
  std::map<std::string, std::vector<YAML::Node>> readings;
  YAML::Exception failure(YAML::Mark(), "");
  for (const std::size_t width : {8, 4, 2}) {
    try {
      const std::vector<YAML::Node> documents = YAML::LoadAll(with_tabs_expanded(yaml, width));
      std::string meaning;
      for (const YAML::Node& document : documents) meaning += YAML::Dump(document);
      readings.emplace(meaning, documents);
    } catch (const YAML::Exception& thrown) {
      failure = thrown;
    }
  }
  if (readings.size() == 1) return readings.begin()->second;
  if (readings.empty()) {
    throw error_at(file, std::max(failure.mark.line, 0) + 1,
                   fmt::format("this is not YAML ({}). Indent with spaces, and put quotes around "
                               "text that holds a colon.",
                               support::printable(failure.msg)));
  }
  const std::string narrow = with_tabs_expanded(yaml, 2);
  const auto first_tab = std::ranges::mismatch(yaml, narrow).in1;
  throw error_at(file, 1 + static_cast<int>(std::count(yaml.begin(), first_tab, '\n')),
                 "a tab indents this line, and its width decides what the file means. Indent with "
                 "spaces.");
}

}  // namespace

support::Error error_at(const std::filesystem::path& file, int line, const std::string& text) {
  return support::Error(fmt::format("{}:{}: {}", support::shown_path(file), line, text));
}

Field::Field(const YAML::Node& node, std::filesystem::path file, std::string name, int line)
    : node_(node), file_(std::move(file)), name_(std::move(name)), line_(line) {}

Field Field::read(const std::filesystem::path& file) {
  std::vector<YAML::Node> documents = documents_in(as_meant(support::read_needed_file(file)), file);
  std::erase_if(documents, [](const YAML::Node& document) { return document.IsNull(); });
  if (documents.size() > 1) {
    throw error_at(file, line_of_node(documents[1]),
                   "a second document starts here. Remove the `---` above it.");
  }
  if (documents.empty() || !documents[0].IsMap()) {
    throw error_at(file, 1, "this is not a course file. Start one with the line `format: 1`.");
  }
  return {documents[0], file, "the course file", 1};
}

void Field::allow_keys(const std::vector<std::string>& keys) const {
  if (!node_.IsMap()) throw wrong_kind(fmt::format("the keys {}", fmt::join(keys, ", ")));
  std::vector<std::string> seen;
  for (const auto& entry : node_) {
    const std::string key = entry.first.Scalar();
    const int line = line_of_node(entry.first);
    if (std::ranges::count(keys, key) == 0) {
      throw error_at(file_, line,
                     fmt::format("{} has no key '{}'. {}", name_, support::printable(key),
                                 advice_on_word(key, keys)));
    }
    if (std::ranges::count(seen, key) > 0) {
      throw error_at(file_, line, fmt::format("`{}` is given twice. Keep one.", key));
    }
    seen.push_back(key);
  }
}

std::optional<Field> Field::find(const std::string& key) const {
  for (const auto& entry : node_) {
    if (entry.first.Scalar() == key) {
      return Field(entry.second, file_, '`' + key + '`', line_of_node(entry.first));
    }
  }
  return std::nullopt;
}

Field Field::need(const std::string& key) const {
  if (const auto field = find(key)) return *field;
  throw error(fmt::format("{} needs the key `{}`.", name_, key));
}

bool Field::is_mapping() const { return node_.IsMap(); }

bool Field::is_word(const std::string& word) const {
  return node_.IsScalar() && node_.Scalar() == word;
}

std::vector<Field> Field::items() const {
  if (node_.IsNull()) return {};
  const std::string name = "an entry of " + name_;
  if (!node_.IsSequence()) return {Field(node_, file_, name, line_)};
  std::vector<Field> fields;
  for (const YAML::Node& item : node_) {
    fields.push_back(Field(item, file_, name, item.IsNull() ? line_ : line_of_node(item)));
  }
  return fields;
}

std::string Field::text() const {
  std::string value = node_.IsScalar() ? support::trimmed(node_.Scalar()) : "";
  if (value.empty()) throw wrong_kind("text");
  std::ranges::replace(value, '\n', ' ');
  return value;
}

std::string Field::one_of(const std::vector<std::string>& words) const {
  std::string word = text();
  if (std::ranges::count(words, word) > 0) return word;
  throw error(fmt::format("{} cannot be '{}'. {}", name_, support::printable(word),
                          advice_on_word(word, words)));
}

double Field::number(double least, double most) const {
  const std::optional<double> value = typed_number(node_.IsScalar() ? node_.Scalar() : "");
  if (value && *value >= least && *value <= most) return *value + 0.0;  // Never -0.
  throw wrong_kind(fmt::format("a number from {} to {}", least, most));
}

std::uint64_t Field::whole_number(std::uint64_t least, std::uint64_t most) const {
  // yaml-cpp's own conversions read 010 as octal and wrap -1.
  const std::string text = plain_text(node_.IsScalar() ? node_.Scalar() : "");
  std::uint64_t value = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (failure == std::errc() && end == text.data() + text.size() && value >= least &&
      value <= most) {
    return value;
  }
  throw wrong_kind(fmt::format("a whole number from {} to {}", least, most));
}

support::Error Field::wrong_kind(const std::string& wanted) const {
  std::string found = "it is empty";
  if (node_.IsMap()) found = "this has keys of its own";
  if (node_.IsSequence()) found = "this is a list";
  if (node_.IsScalar()) found = "this is '" + support::printable(node_.Scalar()) + "'";
  return error(fmt::format("{} takes {}, but {}.", name_, wanted, found));
}

}  // namespace instructor
