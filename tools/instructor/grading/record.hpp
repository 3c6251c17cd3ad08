/// @file
/// Having one answer graded. docs/harness.md gives the grader's side.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "course/course.hpp"
#include "course/workspace.hpp"
#include "model/marks.hpp"

namespace instructor {

/// Builds the graders, and the warden that they need to confine an answer. @throws Error
void build_confining_graders(const cli::Workspace& workspace,
                             const std::vector<ExerciseSettings>& exercises);

struct Confinement {
  std::string kind = "bubblewrap";              ///< Or `user` or `limits`.
  std::vector<std::filesystem::path> hidden{};  ///< What the sandbox must not show.
};

struct CaseRecord {
  std::string name;
  std::string outcome;    ///< See "The result" in docs/harness.md.
  bool is_later = false;  ///< It runs only if the ordinary cases pass.
};

/// What a grader said of an answer. Points play no part in it.
struct Record {
  support::Status status = support::Status::fault;
  std::string feedback{};  ///< For the student; after a fault, its reason, for the instructor.
  std::vector<CaseRecord> cases{};
  std::optional<Mistake> mistake{};

  bool is_fault() const { return status == support::Status::fault; }
};

/// Stages the file's bytes as `NAME.cu` in a folder of their own, and runs the grader, which must
/// be built. After a fault it tries once more. Any number of threads may call this at once.
Record grade_answer(const support::Exercise& exercise, std::string_view saved,
                    const Conditions& conditions, const Confinement& confinement);

/// One line, with the names that a grader's JSON uses.
std::string record_json(const Record& record);

/// From that line, or from an exercise's entry in a grader's JSON. Nothing if it is neither.
std::optional<Record> parse_record(std::string_view json);

}  // namespace instructor
