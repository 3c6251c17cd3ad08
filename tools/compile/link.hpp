/// @file
/// Links an answer's object with the simulator or with the real runtime.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "compile/answer.hpp"

namespace compile {

/// Returns what is wrong with the answer, if it cannot be linked.
std::optional<sim::Finding> link_module(const support::Exercise& exercise, const Job& job,
                                        const Workshop& workshop, const std::string& object,
                                        const std::string& library);

/// The declaration of `function` in the text of a task.hpp, on one line and without its semicolon.
std::string declaration_of(const std::string& function, std::string_view task);

/// Turns the demangler's "float const*" into "const float*".
std::string as_written(std::string signature);

}  // namespace compile
