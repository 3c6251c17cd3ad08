#include "commands/commands.hpp"
#include "support/error.hpp"

namespace cli {

Exit trace_command(const Workspace& /*workspace*/, const TraceOptions& /*options*/) {
  throw support::Error("trace is not available yet.");
}

}  // namespace cli
