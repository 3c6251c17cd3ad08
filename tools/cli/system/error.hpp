/// @file
/// How a command ends.
#pragma once

#include <stdexcept>

namespace cli {

/// The exit status. A command that meets several exits with the highest.
enum class Exit {
  ok = 0,
  code_problem = 1,  ///< The code under test has a problem.
  tool_problem = 2,  ///< The command line, the machine or the simulator has one.
};

/// Ends the command with `Exit::tool_problem`. The text names the cause and the next step.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace cli
