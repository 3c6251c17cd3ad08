/// @file
/// The CSV file that Canvas exports from a course's gradebook, and who is who in it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "model/submission.hpp"

namespace instructor {

struct GradebookRow {
  std::string name;
  std::string id;  ///< Canvas's own number for the student.
  std::string sis_id;
  std::string login;
  std::string section;
  std::string grade;  ///< What the assignment's column holds now.
};

struct Gradebook {
  std::string column;  ///< "Lab 1 (4711)", or empty if the assignment is not there yet.
  std::string points_possible;
  std::vector<GradebookRow> rows;
};

/// @throws support::Error if the file is no gradebook, or two assignments have that name
Gradebook read_gradebook(const std::filesystem::path& file, const std::string& assignment);

class GradebookIndex {
 public:
  explicit GradebookIndex(const Gradebook& gradebook);

  /// The rows that fit the best evidence that any row fits: an ID, then a login, then a name.
  std::set<std::size_t> rows_of(const Student& student) const;

 private:
  enum class Field : std::uint8_t { id, sis_id, login, start_of_login, name };
  using Clue = std::pair<Field, std::string>;

  std::map<Clue, std::vector<std::size_t>> rows_;
};

/// The same for "Lovelace, Ada", "Ada Lovelace" and "ada_lovelace".
std::string comparable_name(const std::string& name);

}  // namespace instructor
