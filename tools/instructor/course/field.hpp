/// @file
/// A value in a YAML file that knows its name and line, so that every error can give them.
#pragma once

#include <yaml-cpp/yaml.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "support/error.hpp"

namespace instructor {

/// "course.yml:7: " and the text.
support::Error error_at(const std::filesystem::path& file, int line, const std::string& text);

/// Every function throws `Error` if the value is not of the kind that it reads.
class Field {
 public:
  /// The whole file, which must be a mapping.
  static Field read(const std::filesystem::path& file);

  /// Checks that this is a mapping with none but these keys, and none twice.
  void allow_keys(const std::vector<std::string>& keys) const;
  std::optional<Field> find(const std::string& key) const;
  Field need(const std::string& key) const;

  bool is_mapping() const;
  /// Whether it is this word itself, and not a list of it.
  bool is_word(const std::string& word) const;
  /// A single value counts as a list of one, and no value as an empty list.
  std::vector<Field> items() const;
  std::string text() const;
  std::string one_of(const std::vector<std::string>& words) const;
  double number(double least, double most) const;
  std::uint64_t whole_number(std::uint64_t least, std::uint64_t most) const;

  int line() const { return line_; }
  support::Error error(const std::string& text) const { return error_at(file_, line_, text); }

 private:
  Field(const YAML::Node& node, std::filesystem::path file, std::string name, int line);
  support::Error wrong_kind(const std::string& wanted) const;

  YAML::Node node_;
  std::filesystem::path file_;
  std::string name_;
  int line_;
};

}  // namespace instructor
