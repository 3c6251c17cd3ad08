#include "grading/record.hpp"

#include <algorithm>
#include <cstdlib>

#include "course/build.hpp"
#include "course/grader.hpp"
#include "keeping/marks_json.hpp"
#include "support/json_text.hpp"
#include "support/temp_folder.hpp"
#include "support/text.hpp"

namespace instructor {
namespace {

constexpr const char* hiding_variable = "WORKBOOK_SANDBOX_HIDE";

std::string hidden_folder_list(const Confinement& confinement) {
  const char* inherited = std::getenv(hiding_variable);
  std::string list = inherited == nullptr ? "" : inherited;
  for (std::filesystem::path folder : confinement.hidden) {
    // A colon would split the name, so the folder above is hidden in its place.
    while (support::contains(folder.string(), ":")) folder = folder.parent_path();
    if (folder.has_relative_path()) list += (list.empty() ? "" : ":") + folder.string();
  }
  return list;
}

// The answer may be compiled as another user, whatever our umask.
std::filesystem::path stage_answer(const support::TempFolder& scratch, const std::string& name,
                                   std::string_view saved, const Confinement& confinement) {
  using std::filesystem::perms;
  std::filesystem::path stage = std::filesystem::canonical(scratch.path()) / "answer";
  std::filesystem::create_directory(stage);
  support::write_file(stage / name, saved);
  std::filesystem::permissions(stage / name,
                               perms::owner_write | perms::owner_read | perms::others_read);
  std::filesystem::permissions(stage, perms::owner_all | perms::others_read | perms::others_exec);
  if (confinement.kind == "user") {
    std::filesystem::permissions(scratch.path(), perms::owner_all | perms::others_exec);
  }
  return stage;
}

Record run_grader_once(const support::Exercise& exercise, std::string_view saved,
                       const Conditions& conditions, const Confinement& confinement) {
  const support::TempFolder scratch;
  const std::string name = exercise.name + ".cu";
  const std::filesystem::path stage = stage_answer(scratch, name, saved, confinement);

  cli::GradeRequest request;
  request.file = name;
  request.seed = conditions.seed;
  process::Command command =
      cli::grader_command(exercise, request, scratch, {"--confine", confinement.kind});
  std::vector<std::string>& words = command.words;
  for (const std::string& extra : conditions.extra_cases) {
    words.insert(words.end(), {"--extra-case", extra});
  }
  if (conditions.memory_mb) {
    words.insert(words.end(), {"--memory-mb", std::to_string(*conditions.memory_mb)});
  }
  command.folder = stage;
  command.environment[hiding_variable] = hidden_folder_list(confinement);

  const process::Captured result = process::run_captured(command);
  const cli::Verdict verdict = cli::read_verdict(exercise, result.status, result.out, result.err);
  Record record{.feedback = verdict.text};
  if (verdict.reached()) {
    record.feedback = "the grader's result lacks a field. If it recurs, run `selftest`.";
    record = parse_record(verdict.json).value_or(record);
  }
  // An answer can print its own path, which is another on every run.
  record.feedback = support::replaced(record.feedback, stage.string() + '/', "");
  return record;
}

}  // namespace

void build_confining_graders(const cli::Workspace& workspace,
                             const std::vector<ExerciseSettings>& exercises) {
  std::vector<std::string> targets = {"workbook_warden"};
  for (const ExerciseSettings& each : exercises) targets.push_back(each.exercise->target);
  cli::build_targets(workspace, targets, "the graders");
}

Record grade_answer(const support::Exercise& exercise, std::string_view saved,
                    const Conditions& conditions, const Confinement& confinement) {
  const Record first = run_grader_once(exercise, saved, conditions, confinement);
  return first.is_fault() ? run_grader_once(exercise, saved, conditions, confinement) : first;
}

std::string record_json(const Record& record) {
  nlohmann::json cases = nlohmann::json::array();
  for (const CaseRecord& each : record.cases) {
    cases.push_back({{"name", each.name}, {"outcome", each.outcome}});
    if (each.is_later) cases.back()["later"] = true;
  }
  return support::json_line({{"status", record.status},
                             {"feedback", record.feedback},
                             {"cases", cases},
                             {"findings", stored_mistake(record.mistake)}});
}

std::optional<Record> parse_record(std::string_view json) {
  try {
    const nlohmann::json entry = nlohmann::json::parse(json);
    Record record{.status = entry.at("status"), .feedback = entry.at("feedback")};
    for (const nlohmann::json& each : entry.at("cases")) {
      record.cases.push_back({each.at("name"), each.at("outcome"), each.value("later", false)});
    }
    record.mistake = restored_mistake(entry.at("findings"));
    return record;
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
}

}  // namespace instructor
