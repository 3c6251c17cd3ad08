/// @file
/// The two kinds of finding that stop a program before it runs.
#pragma once

#include <string>

#include "report/report.hpp"
#include "support/files.hpp"

namespace cli {

inline sim::Finding compile_error(const sim::SourceLine& where, const std::string& title,
                                  const std::string& message, const std::string& cause = "") {
  return {"compile-error", title, {support::shown_path(where.file), where.line},
          message,         cause, {}};
}

inline sim::Finding unsupported(const sim::SourceLine& where, const std::string& name,
                                const std::string& message) {
  return {"unsupported",
          "unsupported: " + name,
          {support::shown_path(where.file), where.line},
          message,
          "This is a limit of the simulator, not a mistake in the program. To run the program, "
          "build it with nvcc on a machine with a GPU.",
          {}};
}

}  // namespace cli
