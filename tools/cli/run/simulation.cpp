#include "run/simulation.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <set>

#include "compile/compiler_output.hpp"
#include "compile/machine_code.hpp"
#include "compile/program.hpp"
#include "course/build.hpp"
#include "report/render.hpp"
#include "report/stream.hpp"
#include "run/counters_table.hpp"
#include "support/files.hpp"
#include "support/finding_page.hpp"
#include "support/manifest.hpp"
#include "support/temp_folder.hpp"
#include "support/text.hpp"
#include "system/files.hpp"
#include "system/status_line.hpp"
#include "system/window.hpp"

namespace cli {
namespace {

// Later compile errors mostly follow from the first, and would scroll it out of sight.
constexpr std::size_t most_compiler_messages = 5;

void print_findings(const std::vector<sim::Finding>& findings, std::size_t most) {
  for (std::size_t n = 0; n < findings.size() && n < most; ++n) {
    fmt::print(stderr, "{}\n", sim::render(findings[n], ""));
  }
  if (findings.size() > most) fmt::print(stderr, "{} more not shown.\n", findings.size() - most);
}

/// The limit covers the device's process too. That holds the device's memory, and its checks take
/// up to three times as much again.
std::uint64_t memory_allowed(const RunOptions& options, const process::ReportFile& report) {
  constexpr std::uint64_t host_mb = 4096;
  constexpr std::uint64_t cost_of_device_memory = 4;
  if (options.host_memory_mb) return *options.host_memory_mb;
  const std::uint64_t machine_mb = process::machine_memory_mb();
  const std::uint64_t device_mb = sim::device_memory_in(report.text());
  return std::min(std::min(host_mb, machine_mb / 2) + cost_of_device_memory * device_mb,
                  machine_mb * 3 / 4);
}

process::Command simulated(const fs::path& device, const compile::Program& program,
                           const RunOptions& options, const process::ReportFile& report) {
  process::Command command{
      {device, program.file},
      {{compile::unset_uses_variable, program.unset_uses},
       {compile::resources_variable, program.resources},
       {"WORKBOOK_SIM_PROGRESS", takes_escapes(STDERR_FILENO) ? "1" : ""},
       {"WORKBOOK_SIM_COUNTS", options.counters || !options.report.empty() ? "" : "0"},
       // Left over from a run by hand, it would swap the kernels.
       {"WORKBOOK_SIM_PTX", ""}}};
  command.report = &report;
  command.words.insert(command.words.end(), options.arguments.begin(), options.arguments.end());
  const auto set = [&](const char* name, const auto& value) {
    if (value) command.environment[name] = fmt::to_string(*value);
  };
  if (!options.checks.empty()) command.environment["WORKBOOK_SIM_CHECKS"] = options.checks;
  set("WORKBOOK_SIM_SECONDS", options.seconds);
  set("WORKBOOK_SIM_INSTRUCTIONS", options.instructions);
  set("WORKBOOK_SIM_MEMORY_MB", options.memory_mb);
  if (options.card != nullptr) {
    for (auto& [name, value] : compile::profile_settings(program.machine_code, *options.card))
      command.environment[name] = value;
    set("WORKBOOK_SIM_EFFORT", options.effort);
    command.prints_to_errors = options.prints_to_errors;
  }
  command.memory_limit = [&] { return memory_allowed(options, report); };
  return command;
}

RunOutcome compile_and_run(const Workspace& workspace, const RunOptions& options) {
  const support::Toolchain& toolchain = workspace.manifest.toolchain;
  const fs::path source = existing_source(options.file);
  build_targets(workspace, {toolchain.sim_target}, "the simulator");

  const support::TempFolder folder;
  StatusLine status;
  status.show("Compiling " + support::shown_path(source));
  const compile::Program compiled =
      options.card != nullptr
          ? compile::compile_for_profile(toolchain, source, folder.path(), *options.card)
          : compile::compile_program(toolchain, source, options.optimized, folder.path(),
                                     options.architecture);
  status.clear();
  if (!compiled.errors.empty()) {
    folder.require_room();
    return {.findings = with_shown_paths(compiled.errors, source)};
  }
  print_findings(with_shown_paths(compiled.warnings, source), most_compiler_messages);

  process::ReportFile report;
  const process::Ending ending =
      process::run_attached(simulated(toolchain.sim_device, compiled, options, report));
  if (ending.signal == SIGXFSZ) folder.require_room();
  const std::string stream = report.take();
  RunOutcome outcome = outcome_of(ending, sim::decode_report(stream), source);
  outcome.profile = sim::decode_profile(stream);
  return outcome;
}

void print_finding_pages(const Workspace& workspace, const std::vector<sim::Finding>& findings) {
  std::set<std::string> kinds;
  for (const sim::Finding& finding : findings) {
    if (!kinds.insert(finding.kind).second) continue;
    fmt::print(stderr, "{}", support::finding_page_line(workspace.manifest.root, finding.kind));
  }
}

}  // namespace

RunOutcome simulate_program(const Workspace& workspace, const RunOptions& options) {
  try {
    return compile_and_run(workspace, options);
  } catch (const std::runtime_error& error) {
    return {.error = error.what()};
  }
}

void print_outcome(const Workspace& workspace, const RunOutcome& outcome,
                   const RunOptions& options) {
  if (!outcome.error.empty()) {
    warn(outcome.error);
  } else if (!outcome.ending) {
    print_findings(outcome.findings, most_compiler_messages);
    print_finding_pages(workspace, outcome.findings);
    warn(options.file + " was not run.");
  } else {
    if (options.counters) {
      fmt::print(stderr, "\n{}", counters_table(outcome.launches, options.optimized));
    }
    if (!outcome.findings.empty()) {
      fmt::print(stderr, "\n");
      print_findings(outcome.findings, outcome.findings.size());
      print_finding_pages(workspace, outcome.findings);
      warn(fmt::format("{} in {}, on the simulator.",
                       support::counted(outcome.findings.size(), "finding"), options.file));
    } else if (outcome.ending->status != 0) {
      warn(fmt::format("the simulator found nothing, but {} exited with status {}.", options.file,
                       outcome.ending->status));
    }
  }
}

}  // namespace cli
