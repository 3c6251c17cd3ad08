#include <fmt/format.h>

#include "commands/commands.hpp"
#include "run/report_json.hpp"
#include "run/simulation.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace cli {
namespace {

// Writing at once finds a bad path before a long run, and leaves no older report to be misread.
void start_report(const RunOptions& options) {
  std::error_code ignored;
  if (fs::path(options.report).extension() == ".cu" ||
      fs::equivalent(options.report, options.file, ignored)) {
    throw support::Error(fmt::format(
        "--report would overwrite the source file {}. Name a .json file.", options.report));
  }
  if (fs::is_other(options.report, ignored)) return;  // A pipe or a terminal takes one report.
  support::write_file(options.report, report_json({.error = "the run was interrupted"}));
}

}  // namespace

Exit run_command(const Workspace& workspace, const RunOptions& options) {
  if (!options.report.empty()) start_report(options);
  const RunOutcome outcome = simulate_program(workspace, options);
  if (!options.report.empty()) support::write_file(options.report, report_json(outcome));
  print_outcome(workspace, outcome, options);
  return outcome.exit();
}

}  // namespace cli
