/// @file
/// A class that needs no compiler, for tests of everything around the graders.
#pragma once

#include <doctest/doctest.h>

#include <map>
#include <string>

#include "cli/sandbox.hpp"
#include "support/text.hpp"

/// `./workbook` here is the instructors' program. The course is `first` and `second` in 01-start,
/// and `third` in 02-more, for 10 points each. Submissions go in `class/`.
///
/// The grader has four cases, and goes by the file's first word:
///
/// | word | verdict |
/// |---|---|
/// | `right`, `blank`, `junk`, `exotic` | passed, not-started, compile-error, unsupported |
/// | `fault` | a fault while there is a file `faulty`, and then a pass |
/// | `flaky` | a fault the first time, and then a pass |
/// | `wait` | makes a file `waiting`, and passes once there is a file `go` |
/// | any other | two cases pass |
///
/// Nothing passes with seed 13, the extra case 0, a limit of 64 MB or a file `broken`. With a file
/// `no_sandbox`, bubblewrap is a fault, in that file's words.
class FakeClass : public Folder {
 public:
  FakeClass();

  void hand_in(const std::string& student, const std::string& exercise,
               const std::string& answer) const;
  /// Seven students, with some of every verdict that has a mark.
  void hand_in_a_mix() const;
  void write_course(const std::string& keys) const { write("course.yml", "format: 1\n" + keys); }

  /// `./workbook grade class --out out`, and the flags.
  ShellResult grade(const std::string& flags = "") const;

  /// The students' answers that reached a grader since the last call: sorted, with "; " after each.
  std::string take_graded() const;
  /// Those of `out/grades.csv`, without its heading.
  std::string rows() const;
  /// Every sheet and page in the folder, by name.
  std::map<std::string, std::string> reports(const std::string& folder = "out") const;
};

/// Shows the text if it lacks the part.
#define CHECK_SAYS(text, part)                                      \
  do {                                                              \
    const std::string& whole_text = text;                           \
    CHECK_MESSAGE(support::contains(whole_text, part), whole_text); \
  } while (false)
