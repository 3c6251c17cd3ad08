#include "runs.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "compile/nvcc.hpp"
#include "process/process.hpp"
#include "report/render.hpp"
#include "support/pattern.hpp"
#include "support/temp_folder.hpp"
#include "support/text.hpp"

namespace lessons {
namespace {

// The source as it must read in another folder, or nothing if it includes a missing solution.
std::optional<std::string> movable(const std::string& source, const fs::path& folder) {
  static const support::Pattern include("^#include \"([^\"]*)\"");
  static const support::Pattern starter("^(.*/)starter(/.*)$");
  std::string moved;
  for (const std::string& line : support::split_lines(source)) {
    const Words header = include.match(line);
    if (header.empty()) {
      moved += line + '\n';
    } else if (const Words parts = starter.match(header[1]); parts.empty()) {
      moved += compile::include_line(folder / header[1]);
    } else if (const fs::path file = folder / (parts[1] + "solutions" + parts[2]);
               fs::exists(file)) {
      moved += compile::include_line(file);
    } else {
      return std::nullopt;
    }
  }
  return moved;
}

Counts counts_in(const nlohmann::json& record) {
  Counts counts;
  for (const sim::CounterField& field : sim::counter_fields()) {
    counts[std::string(field.name)] = record.at(std::string(field.name));
  }
  return counts;
}

sim::SourceLine place_in(const nlohmann::json& record) {
  return {record.at("file"), record.at("line")};
}

std::string rendered(const nlohmann::json& record) {
  sim::Finding finding{record.at("kind"),    record.at("title"), place_in(record),
                       record.at("message"), record.at("cause"), {}};
  if (record.contains("other")) finding.other = place_in(record.at("other"));
  return sim::render(finding, "");
}

Run run_in(const nlohmann::json& report, const fs::path& file) {
  Run run{report.at("status") == "passed"};
  for (const nlohmann::json& finding : report.at("findings")) {
    if (run.kinds.empty()) run.first_finding = rendered(finding);
    run.kinds.push_back(finding.at("kind"));
  }
  for (const nlohmann::json& record : report.at("launches")) {
    Launch launch{record.at("kernel"), counts_in(record)};
    for (const nlohmann::json& line : record.at("lines")) {
      const sim::SourceLine where = place_in(line);
      if (fs::path(where.file).filename() != file.filename()) continue;
      launch.lines[where.line] = counts_in(line);
    }
    run.launches.push_back(launch);
  }
  return run;
}

Run run_with(const nlohmann::json& manifest, const fs::path& workbook, const fs::path& file,
             const Words& flags) {
  const support::TempFolder folder;
  const fs::path report = folder.path("report.json");
  support::write_file(folder.path("manifest.json"), manifest.dump());
  // The simulator is built already, and tests that run side by side must not start builds.
  process::Command command{
      {workbook, "run", file, "--report", report},
      {{"WORKBOOK_CMAKE", "true"}, {"WORKBOOK_MANIFEST", folder.path("manifest.json")}},
      "",
      /*keeps_errors_apart=*/true};
  command.words.insert(command.words.end(), flags.begin(), flags.end());
  const process::Captured captured = process::run_captured(command);
  const std::string& errors = captured.err;
  const auto document =
      nlohmann::json::parse(support::read_file(report).value_or(""), nullptr, false);
  if (!document.is_object() || document.contains("error")) {
    throw support::Error(fmt::format("the command did not work:\n{}", errors));
  }
  Run run = run_in(document, file);
  run.output = captured.out;
  run.errors = errors;
  return run;
}

}  // namespace

std::optional<Run> run_example(const fs::path& build_folder, const Request& request) {
  const support::TempFolder folder;
  fs::path file = request.file;
  const std::string source = request.edited_source.value_or(support::read_needed_file(file));
  if (request.edited_source || support::contains(source, "/starter/")) {
    const std::optional<std::string> copy = movable(source, fs::absolute(file).parent_path());
    if (!copy) return std::nullopt;
    file = folder.path(file.filename());
    support::write_file(file, *copy);
  }

  // The lean flags halve the time in nvcc. What they cannot compile gets the usual ones.
  const auto manifest =
      nlohmann::json::parse(support::read_needed_file(build_folder / "manifest.json"));
  nlohmann::json quick = manifest;
  quick["toolchain"]["lambda_flags"] = quick["toolchain"]["lean_flags"];
  Run run = run_with(quick, build_folder / "workbook", file, request.flags);
  if (run.kinds.empty() || run.kinds[0] != "compile-error") return run;
  return run_with(manifest, build_folder / "workbook", file, request.flags);
}

}  // namespace lessons
