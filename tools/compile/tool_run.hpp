/// @file
/// One run of a compiler, a linker or nm on an answer.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>

#include "compile/compile.hpp"
#include "process/process.hpp"

namespace harness {

/// The answer made a tool use more than is allowed.
class OverLimit : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class ToolRun {
 public:
  /// Starts the tool, in the job's sandbox if it has one.
  ToolRun(const CompileJob& job, const Command& command);

  /// Waits, and returns what the tool said if it failed.
  /// Throws `OverLimit`, or another error if the machine is at fault.
  std::optional<std::string> failure();

  /// Waits, and returns its standard output.
  std::string printed();

 private:
  std::string name_;
  Process process_;
};

}  // namespace harness
