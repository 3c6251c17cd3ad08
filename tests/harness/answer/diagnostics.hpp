/// @file
/// Boils the output of the compiler and the linker down to what a student needs.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "report/report.hpp"

namespace harness {

/// The first error in `file`. Failing that, the first error anywhere, with the line of `file` that
/// led to it or with line 0.
sim::Finding first_error(std::string_view compiler_output, const std::string& file);

/// The demangled names that the linker could not find.
std::vector<std::string> undefined_symbols(std::string_view linker_output);

/// The declaration of `function` in the text of a task.hpp, on one line and without its semicolon.
std::string declaration_of(const std::string& function, std::string_view task);

/// Turns the demangler's "float const*" into "const float*".
std::string as_written(std::string signature);

}  // namespace harness
