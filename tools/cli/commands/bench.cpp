#include "commands/commands.hpp"
#include "support/error.hpp"

namespace cli {

Exit bench_command(const Workspace& /*workspace*/, const BenchOptions& /*options*/) {
  throw support::Error("bench is not available yet.");
}

}  // namespace cli
