#include "commands/commands.hpp"
#include "course/build.hpp"
#include "support/temp_folder.hpp"
#include "system/parallel.hpp"
#include "system/process.hpp"

namespace cli {

Exit selftest_command(const Workspace& workspace, const SelftestOptions& options) {
  build_targets(workspace, {"all"}, "the tests");

  // Whatever a test leaves behind when it is killed goes with this folder.
  const support::TempFolder scratch;
  const int jobs = options.jobs > 0 ? options.jobs : usable_cores();
  Command ctest{{workspace.ctest, "--test-dir", workspace.build_folder, "--label-regex",
                 "^(selftest|unit)$", "--parallel", std::to_string(jobs), "--output-on-failure",
                 "--no-tests=error", "--no-label-summary", "--progress"},
                {{"TMPDIR", scratch.path()}}};
  if (!options.only.empty()) {
    ctest.arguments.insert(ctest.arguments.end(), {"--tests-regex", options.only});
  }
  return run_attached(ctest).status == 0 ? Exit::ok : Exit::code_problem;
}

}  // namespace cli
