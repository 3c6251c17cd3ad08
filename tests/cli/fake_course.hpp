/// @file
/// A course that needs no compiler, for tests of everything around the graders.
#pragma once

#include <string>

#include "sandbox.hpp"

/// `./workbook` here is the built program. The course is `first` and `second` in 01-start, and
/// `third` in 02-more. Each starter holds "blank NAME", and has a pristine copy.
///
/// The grader goes by the file's first word: `right` passes, `blank` is not started, `broken` is
/// not started and has a finding, `long` fails with 100 lines, `hang` never ends and writes its
/// child's number in `hanging`, `wait` passes once there is a file `go`, and all else fails.
/// Each file graded adds its first line to `graded`, and each build its target to `builds`.
class FakeCourse : public Folder {
 public:
  FakeCourse();

  /// The names that `list` gives as solved, each followed by a space.
  std::string solved() const;

  /// "" if there is no such file.
  std::string content(const cli::fs::path& file) const;
};
