#include "commands/commands.hpp"
#include "process/process.hpp"

namespace cli {

// The launcher does the work, because an install has no compiled program.
Exit init_command(const Workspace& /*workspace*/, const InitOptions& options) {
  const process::Ending ending =
      process::run_attached({{"bash", WORKBOOK_LAUNCHER, "init", options.folder}});
  return ending.status == 0 ? Exit::ok : Exit::tool_problem;
}

}  // namespace cli
