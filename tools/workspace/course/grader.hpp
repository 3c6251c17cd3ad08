/// @file
/// Asking an exercise's grader for its verdict. docs/harness.md gives the grader's side.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "course/medal.hpp"
#include "process/process.hpp"
#include "support/manifest.hpp"
#include "support/status.hpp"
#include "support/temp_folder.hpp"
#include "system/exit.hpp"
#include "system/files.hpp"

namespace cli {

/// How a grader, or a worker's `--probe`, exits on a machine with no GPU.
constexpr int no_gpu_status = 77;

/// What to grade, and how. With neither `solution` nor `file`, it is the starter.
struct GradeRequest {
  bool solution = false;
  std::string file;
  std::string backend = "sim";
  std::optional<std::uint64_t> seed;
  std::string only_case;
};

struct Verdict {
  const support::Exercise* exercise = nullptr;
  support::Status status = support::Status::fault;
  int points = 0;
  std::string text{};  ///< For the student, or the reason why there is no verdict.
  std::string json{};  ///< The grader's own record of the exercise.
  Medal medal = Medal::none;

  bool reached() const { return status != support::Status::fault; }
  bool passed() const { return status == support::Status::passed; }
  Exit exit() const { return static_cast<Exit>(exit_status(status)); }
};

/// The file that the request grades.
fs::path graded_file(const support::Exercise& exercise, const GradeRequest& request);

/// @param scratch takes whatever it leaves behind when it is killed
/// @param mode flags that make it do something other than grade, such as `--bench`
process::Command grader_command(const support::Exercise& exercise, const GradeRequest& request,
                                const support::TempFolder& scratch,
                                std::initializer_list<std::string> mode = {});

/// What a grader left. `output` is its standard output alone.
struct GraderRun : process::Captured {
  /// Why it gave no result: its own words, if it said any.
  std::string fault(const support::Exercise& exercise) const;
};

/// Runs the grader, which must be built. `mode` is as for `grader_command`.
GraderRun ask_grader(const support::Exercise& exercise, const GradeRequest& request,
                     std::initializer_list<std::string> mode,
                     const std::function<void(const std::string&)>& on_line = nullptr);

/// Runs the grader, which must be built.
/// @param on_large_cases is called if the small cases pass, and the slow ones begin
Verdict grade(const support::Exercise& exercise, const GradeRequest& request,
              const std::function<void()>& on_large_cases = nullptr);

/// What follows the line that says that the large cases have begun, if there is one.
std::string without_announcement(const std::string& output);

/// Makes sense of what a grader left. A result that disagrees with the exit status is no verdict.
Verdict read_verdict(const support::Exercise& exercise, int exit_status, const std::string& output,
                     const std::string& errors);

}  // namespace cli
