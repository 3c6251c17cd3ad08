/// @file
/// Links an answer's object with the simulator or with the real runtime.
#pragma once

#include <optional>
#include <string>

#include "compile/compile.hpp"

namespace harness {

/// Returns what is wrong with the answer, if it cannot be linked.
std::optional<sim::Finding> link_module(const Manifest& manifest, const CompileJob& job,
                                        const std::string& object, const std::string& library);

}  // namespace harness
