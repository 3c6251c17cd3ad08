#include "course/reset.hpp"

#include <fmt/format.h>

#include "commands/commands.hpp"
#include "course/selection.hpp"

namespace cli {

Exit reset_command(const Workspace& workspace, const ResetOptions& options) {
  const support::Exercise& exercise = select_one_exercise(workspace, options.exercise, "reset");
  fmt::print("{}", reset_starter(workspace, exercise));
  return Exit::ok;
}

}  // namespace cli
