/// @file
/// Boils the output of the compiler down to what a student needs.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "report/report.hpp"

namespace harness {

/// The first error on a line of `file`, or in a template that one uses. Failing that, the first
/// error anywhere, with line 0.
sim::Finding first_error(std::string_view compiler_output, const std::string& file);

/// An `unsupported` finding, if the only errors are features that the simulated GPU lacks.
std::optional<sim::Finding> needs_newer_gpu(std::string_view compiler_output,
                                            const std::string& file,
                                            const std::string& simulated = "sm_75");

/// The declaration of `function` in the text of a task.hpp, on one line and without its semicolon.
std::string declaration_of(const std::string& function, std::string_view task);

/// Turns the demangler's "float const*" into "const float*".
std::string as_written(std::string signature);

/// Plain words for errors whose own words mislead a beginner; "" for the rest.
/// @param source the whole file, in UTF-8
std::string advice_on_error(const sim::Finding& error, std::string_view source);

}  // namespace harness
