#include "report/gradebook.hpp"

#include <fmt/format.h>

#include <optional>

#include "support/encoding.hpp"
#include "support/files.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"
#include "typed/typed_text.hpp"

namespace instructor {
namespace {

using CsvRow = std::vector<std::string>;

struct NumberedRow {
  int line = 1;
  CsvRow cells = {""};
};

std::vector<NumberedRow> csv_rows(std::string_view text, char separator) {
  std::vector<NumberedRow> rows(1);
  bool is_quoted = false;
  int line = 1;
  for (std::size_t at = 0; at < text.size(); ++at) {
    std::string& cell = rows.back().cells.back();
    if (text[at] == '\n') ++line;
    if (is_quoted && text.substr(at, 2) == "\"\"") {
      cell += text[at++];
    } else if (text[at] == '"' && (is_quoted || cell.find_first_not_of(' ') == std::string::npos)) {
      is_quoted = !is_quoted;
    } else if (!is_quoted && text[at] == separator) {
      rows.back().cells.emplace_back();
    } else if (!is_quoted && text[at] == '\n') {
      rows.push_back({line});
    } else {
      cell += text[at];
    }
  }
  return rows;
}

struct Table {
  CsvRow headings;                             ///< As they are spelt.
  std::map<std::string, std::size_t> columns;  ///< By their folded headings.
  std::vector<NumberedRow> rows;               ///< Those below the headings.

  std::string cell(const NumberedRow& row, const std::string& heading) const {
    const auto column = columns.find(heading);
    if (heading.empty() || column == columns.end() || column->second >= row.cells.size()) return "";
    return plain_text(row.cells[column->second]);
  }
};

/// The headings say where the table starts, and which separator it has.
std::optional<Table> table_of_students(std::string_view text) {
  for (const char separator : {',', ';', '\t'}) {
    const std::vector<NumberedRow> rows = csv_rows(text, separator);
    for (auto row = rows.begin(); row != rows.end(); ++row) {
      Table table;
      for (const std::string& heading : row->cells) {
        table.columns.emplace(folded_text(heading), table.headings.size());
        table.headings.push_back(plain_text(heading));
      }
      const auto has = [&](const char* heading) { return table.columns.contains(heading); };
      if (!has("id") || !(has("student") || has("lastname"))) continue;
      table.rows.assign(row + 1, rows.end());
      return table;
    }
  }
  return std::nullopt;
}

/// An exported assignment is headed "TITLE (NUMBER)". Returns that heading, or "".
std::string assignment_heading(const Table& table, const std::string& assignment) {
  static const support::Pattern numbered(R"(^(.*[^ ]) *\([0-9]+\)$)");
  const std::string wanted = folded_text(assignment);
  std::string found;
  for (const std::string& heading : table.headings) {
    const std::string folded = folded_text(heading);
    const std::vector<std::string> parts = numbered.match(folded);
    if (folded != wanted && (parts.empty() || parts[1] != wanted)) continue;
    if (!found.empty()) {
      throw support::Error(fmt::format(
          R"(the gradebook has both "{}" and "{}". Name the assignment with its number.)", found,
          heading));
    }
    found = heading;
  }
  return found;
}

/// A spreadsheet takes an ID for a number, and may give it decimals.
std::string without_zero_decimals(const std::string& id) {
  static const support::Pattern whole_number("^([0-9]+)[.,]0+$");
  const std::vector<std::string> parts = whole_number.match(id);
  return parts.empty() ? id : parts[1];
}

std::string before_at_sign(const std::string& address) {
  return address.substr(0, address.find('@'));
}

}  // namespace

Gradebook read_gradebook(const std::filesystem::path& file, const std::string& assignment) {
  const std::optional<Table> table =
      table_of_students(support::source_as_utf8(support::read_needed_file(file)));
  if (!table) {
    throw support::Error(fmt::format(
        "{} is not a Canvas gradebook: it lacks the column Student or the column ID. In Canvas, "
        "choose Grades, then Export.",
        support::shown_path(file)));
  }
  const std::string heading = assignment_heading(*table, assignment);
  const std::string column = folded_text(heading);
  Gradebook gradebook;
  if (!heading.empty()) {
    gradebook.column = column == folded_text(assignment)
                           ? assignment
                           : assignment + ' ' + heading.substr(heading.rfind('('));
  }
  for (const NumberedRow& row : table->rows) {
    const auto cell = [&](const std::string& title) { return table->cell(row, title); };
    const std::string id = without_zero_decimals(cell("id"));
    const bool has_split_name = !table->columns.contains("student");
    if (folded_text(cell(has_split_name ? "lastname" : "student")) == "points possible" &&
        id.empty()) {
      gradebook.points_possible = cell(column);
    } else if (!id.empty() && id.find_first_not_of("0123456789") == std::string::npos) {
      gradebook.rows.push_back(
          {has_split_name ? cell("lastname") + ", " + cell("firstname") : cell("student"), id,
           without_zero_decimals(cell("sis user id")), without_zero_decimals(cell("sis login id")),
           cell("section"), cell(column)});
    } else if (typed_number(id)) {
      throw support::Error(fmt::format(
          "{}:{}: the ID {} was rewritten by a spreadsheet, and may have lost digits. Export the "
          "gradebook from Canvas again.",
          support::shown_path(file), row.line, support::printable(id)));
    }
  }
  return gradebook;
}

std::string comparable_name(const std::string& name) {
  std::multiset<std::string> words;
  for (const std::string& word : support::split_at(folded_text(name), " ,._-")) {
    if (!word.empty()) words.insert(word);
  }
  std::string joined;
  for (const std::string& word : words) joined += word + ' ';
  return joined;
}

GradebookIndex::GradebookIndex(const Gradebook& gradebook) {
  for (std::size_t at = 0; at < gradebook.rows.size(); ++at) {
    const GradebookRow& row = gradebook.rows[at];
    rows_[{Field::id, row.id}].push_back(at);
    rows_[{Field::sis_id, folded_text(row.sis_id)}].push_back(at);
    rows_[{Field::login, folded_text(row.login)}].push_back(at);
    rows_[{Field::start_of_login, before_at_sign(folded_text(row.login))}].push_back(at);
    rows_[{Field::name, comparable_name(row.name)}].push_back(at);
  }
}

std::set<std::size_t> GradebookIndex::rows_of(const Student& student) const {
  const bool is_keyed_by_login = student.layout == "folders" || student.layout == "blackboard";
  const std::string login = is_keyed_by_login ? folded_text(student.key) : "";
  const std::string email = folded_text(student.email);
  // The numbers of Moodle and Brightspace mean nothing elsewhere.
  const std::string sis_id = student.layout == "gradescope" ? folded_text(student.id) : login;
  std::vector<std::vector<Clue>> rules = {
      {{Field::login, email}},
      {{Field::sis_id, sis_id}, {Field::id, student.layout == "folders" ? login : ""}},
      {{Field::login, login}},
      {{Field::name, comparable_name(student.name)}},
      {{Field::login, before_at_sign(email)}, {Field::start_of_login, login}}};
  // A namesake is somebody else.
  if (student.layout == "canvas" && !student.id.empty()) rules = {{{Field::id, student.id}}};
  std::set<std::size_t> found;
  for (const std::vector<Clue>& clues : rules) {
    for (const Clue& clue : clues) {
      const auto fitting = rows_.find(clue);
      if (clue.second.empty() || fitting == rows_.end()) continue;
      found.insert(fitting->second.begin(), fitting->second.end());
    }
    if (!found.empty()) break;
  }
  return found;
}

}  // namespace instructor
