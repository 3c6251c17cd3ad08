/// @file
/// One attempt at compiling an answer.
#pragma once

#include <optional>
#include <string>

#include "compile/compile.hpp"

namespace harness {

// What an attempt leaves in its scratch folder.
constexpr const char* object_name = "answer.o";
constexpr const char* debug_ptx_name = "debug.ptx";
constexpr const char* includes_name = "includes.d";  ///< A Make rule that lists the headers read.

/// Returns what nvcc said, if it failed. Throws if it was killed.
std::optional<std::string> run_nvcc(const Manifest& manifest, const CompileJob& job,
                                    const support::TempFolder& scratch);

}  // namespace harness
