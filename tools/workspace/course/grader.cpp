#include "course/grader.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "process/process.hpp"
#include "support/files.hpp"
#include "support/manifest.hpp"
#include "support/temp_folder.hpp"
#include "support/text.hpp"

namespace cli {
namespace {

std::string fault_reason(const support::Exercise& exercise, int exit_status,
                         const std::string& errors) {
  const std::string signature = exercise.name + ": ";
  std::string reason =
      support::trimmed(errors.starts_with(signature) ? errors.substr(signature.size()) : errors);
  if (!reason.empty()) return reason;
  return fmt::format("the grader ended with status {} and no result. If it recurs, run `selftest`.",
                     exit_status);
}

}  // namespace

fs::path graded_file(const support::Exercise& exercise, const GradeRequest& request) {
  if (!request.file.empty()) return request.file;
  return request.solution ? exercise.solution : exercise.starter;
}

process::Command grader_command(const support::Exercise& exercise, const GradeRequest& request,
                                const support::TempFolder& scratch,
                                std::initializer_list<std::string> mode) {
  process::Command command{{exercise.grader}, {{"TMPDIR", scratch.path()}}};
  const auto add = [&](std::initializer_list<std::string> words) {
    command.words.insert(command.words.end(), words);
  };
  add(mode);
  add({"--json", "--backend", request.backend});
  if (request.solution) add({"--solution"});
  if (!request.file.empty()) add({"--file", request.file});
  if (request.seed) add({"--seed", std::to_string(*request.seed)});
  if (!request.only_case.empty()) add({"--case", request.only_case});
  command.keeps_errors_apart = true;
  return command;
}

std::string GraderRun::fault(const support::Exercise& exercise) const {
  return fault_reason(exercise, status, err);
}

GraderRun ask_grader(const support::Exercise& exercise, const GradeRequest& request,
                     std::initializer_list<std::string> mode,
                     const std::function<void(const std::string&)>& on_line) {
  const support::TempFolder scratch;
  return {process::run_captured(grader_command(exercise, request, scratch, mode), on_line)};
}

Verdict grade(const support::Exercise& exercise, const GradeRequest& request,
              const std::function<void()>& on_large_cases) {
  const GraderRun run = ask_grader(exercise, request, {"--announce"}, [&](const std::string& line) {
    if (on_large_cases && line + '\n' == support::large_cases_line) on_large_cases();
  });
  return read_verdict(exercise, run.status, without_announcement(run.out), run.err);
}

std::string without_announcement(const std::string& output) {
  return output.substr(
      output.starts_with(support::large_cases_line) ? support::large_cases_line.size() : 0);
}

Verdict read_verdict(const support::Exercise& exercise, int exit_status, const std::string& output,
                     const std::string& errors) {
  Verdict none{.exercise = &exercise, .text = fault_reason(exercise, exit_status, errors)};
  try {
    const nlohmann::json record = nlohmann::json::parse(output).at("exercises").at(0);
    const Verdict verdict{.exercise = &exercise,
                          .status = record.at("status").get<support::Status>(),
                          .points = record.at("points").get<int>(),
                          .text = record.at("text").get<std::string>(),
                          .json = record.dump()};
    return static_cast<int>(verdict.exit()) == exit_status ? verdict : none;
  } catch (const nlohmann::json::exception&) {
    return none;
  }
}

}  // namespace cli
