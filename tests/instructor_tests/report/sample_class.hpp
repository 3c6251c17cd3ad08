/// @file
/// Marks for the tests of the reports, and a folder to write them in.
#pragma once

#include <string>
#include <vector>

#include "report/report.hpp"
#include "support/temp_folder.hpp"
#include "support/text.hpp"

namespace instructor::sample {

inline Mark mark(const std::string& status, std::optional<double> points,
                 const std::string& reason = "") {
  Mark made;
  made.status = support::status_named(status).value();
  made.points = points;
  made.reason = reason;
  return made;
}

inline Mark passed() { return mark("passed", 10); }
inline Mark flagged() { return mark("unsupported", std::nullopt, "The simulator lacks tex2D."); }

inline Mark failed(double points, const std::string& title = "out-of-bounds read", int line = 2) {
  Mark made = mark("failed", points, "3 of 14 cases pass.");
  made.mistake = Mistake{"out-of-bounds", title, "", line};
  return made;
}

inline StudentMarks student(const std::string& key, const Mark& first = passed(),
                            const Mark& second = passed()) {
  return {{key, key, "", "", false}, {}, {first, second}};
}

inline ClassMarks class_of(std::vector<StudentMarks> students,
                           const std::string& layout = "folders") {
  for (StudentMarks& each : students) each.student.layout = layout;
  return {"Lab 1", layout, {{"add", "Add", 10}, {"sum", "Sum", 10}}, students, {}};
}

inline std::size_t occurrences(const std::string& text, const std::string& part) {
  std::size_t count = 0;
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

struct Reports {
  support::TempFolder folder;
  CanvasSettings canvas;
  Details details = {"The grader's words", "first\nsecond\nthird\n"};
  std::string warnings;

  void write(const ClassMarks& marks) {
    const auto fetch = [&](std::size_t, std::size_t) { return details; };
    warnings.clear();
    for (const std::string& line :
         write_reports(SOURCE_FOLDER, folder.path(), marks, fetch, canvas)) {
      warnings += line + '\n';
    }
  }

  std::string read(const std::string& name) const {
    return support::read_needed_file(folder.path(name));
  }
};

}  // namespace instructor::sample
