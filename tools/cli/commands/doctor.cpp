#include "commands/commands.hpp"
#include "process/process.hpp"

namespace cli {

// The launcher does the work, because it must be done even where this program cannot be built.
Exit doctor_command(const Workspace& /*workspace*/, const DoctorOptions& /*options*/) {
  const process::Ending ending = process::run_attached({{"bash", WORKBOOK_LAUNCHER, "doctor"}});
  return ending.status == 0 ? Exit::ok : Exit::tool_problem;
}

}  // namespace cli
